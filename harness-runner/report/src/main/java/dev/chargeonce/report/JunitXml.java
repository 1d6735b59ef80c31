package dev.chargeonce.report;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.history.History;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A test for each case, and one for the run as a whole. Violated is a failure and inconclusive an error; nothing skips. */
final class JunitXml {
    private static final Pattern NOT_XML =
            Pattern.compile("[^\\t\\n\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

    private record TestCase(String suite, String name, Outcome outcome, List<String> messages) {}

    private JunitXml() {}

    static String of(Judgement judgement) {
        List<TestCase> tests = new ArrayList<>();
        Map<Violation, Finding> findingOf = new HashMap<>();
        Finding.allIn(judgement)
                .forEach(finding -> finding.violations().forEach(violation -> findingOf.put(violation, finding)));
        for (Judgement.CaseVerdict each : judgement.cases()) {
            Stream<String> sentences = each.violations().stream()
                    .map(violation -> requireNonNull(findingOf.get(violation)).explanation())
                    .map(explanation -> String.join(" ", explanation.sentences()))
                    .distinct();
            Stream<String> claims =
                    each.violations().stream().map(violation -> violation.property() + ": " + violation.claim());
            tests.add(new TestCase(
                    each.planned().scenario(),
                    each.planned().name(),
                    each.outcome(),
                    Stream.of(sentences, claims, each.doubts().stream())
                            .flatMap(some -> some)
                            .toList()));
        }
        tests.add(new TestCase(
                "run",
                "the run has its evidence",
                Outcome.of(false, !judgement.doubts().isEmpty()),
                judgement.doubts()));
        try {
            StringWriter text = new StringWriter();
            write(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text), judgement, tests);
            return text + "\n";
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void write(XMLStreamWriter xml, Judgement judgement, List<TestCase> tests)
            throws XMLStreamException {
        History history = judgement.history();
        xml.writeStartDocument("UTF-8", "1.0");
        xml.writeStartElement("testsuite");
        xml.writeAttribute(
                "name",
                "chargeonce (" + history.run().runtime() + ", seed "
                        + history.run().seed() + ")");
        xml.writeAttribute("tests", String.valueOf(tests.size()));
        xml.writeAttribute("failures", count(tests, Outcome.VIOLATED));
        xml.writeAttribute("errors", count(tests, Outcome.INCONCLUSIVE));
        xml.writeAttribute("skipped", "0");
        xml.writeAttribute("time", String.valueOf(judgement.totals().lengthMs() / 1000.0));
        for (TestCase test : tests) {
            xml.writeCharacters("\n  ");
            xml.writeStartElement("testcase");
            xml.writeAttribute("classname", "chargeonce." + legal(test.suite));
            xml.writeAttribute("name", legal(test.name));
            if (test.outcome != Outcome.HELD) {
                xml.writeStartElement(test.outcome == Outcome.VIOLATED ? "failure" : "error");
                xml.writeAttribute("type", test.outcome.label());
                xml.writeAttribute(
                        "message",
                        legal(test.messages.get(0).lines().findFirst().orElse("")));
                xml.writeCharacters(legal(String.join("\n", test.messages)));
                xml.writeEndElement();
            }
            xml.writeEndElement();
        }
        xml.writeCharacters("\n");
        xml.writeEndDocument();
        xml.close();
    }

    private static String count(List<TestCase> tests, Outcome outcome) {
        return String.valueOf(
                tests.stream().filter(test -> test.outcome == outcome).count());
    }

    private static String legal(String text) {
        return NOT_XML.matcher(text).replaceAll("?");
    }
}
