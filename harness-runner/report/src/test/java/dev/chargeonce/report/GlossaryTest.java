package dev.chargeonce.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.fault.kind.FaultKinds;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.Policy;
import dev.chargeonce.properties.Property;
import dev.chargeonce.properties.Symptom;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GlossaryTest {
    @Test
    void everyFaultPropertyAndSymptomHasPlainWords() {
        var facts = new CheckableFacts(true, true, true, true, List.of(), List.of(), false, Set.of(), Policy.NONE);

        assertThat(FaultKinds.ALL)
                .noneMatch(kind -> Glossary.ofFault(kind.label()).meaning().equals(kind.label()));
        assertThat(Property.allFor(facts))
                .noneMatch(property -> Glossary.ofProperty(property.name()).equals(Glossary.ofProperty("invariant")));
        assertThat(Symptom.Kind.values())
                .noneMatch(kind ->
                        Glossary.titleOf(new Symptom("any", kind).toString()).equals(Labels.of(kind)));
    }
}
