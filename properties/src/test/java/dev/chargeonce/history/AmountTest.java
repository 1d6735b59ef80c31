package dev.chargeonce.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AmountTest {
    @ParameterizedTest
    @CsvSource({
        "MAJOR, 12.30, USD, 1230, 12.30 USD",
        "MAJOR, 12.3, USD, 1230, 12.30 USD",
        "MAJOR, 1.23E+3, USD, 123000, '1,230.00 USD'",
        "MAJOR, 12.305, USD, 1230.5, 12.305 USD",
        "MAJOR, 5000.00, KRW, 5000, '5,000'",
        "MAJOR, 500, JPY, 500, 500",
        "MAJOR, 1.5, KWD, 1500, 1.500 KWD",
        "HUNDREDTHS, 500, ISK, 5, 5",
        "HUNDREDTHS, 150, KWD, 1500, 1.500 KWD",
        "MINOR, 1230, PTS, 1230, '1,230'"
    })
    void aNumberComesToMinorUnitsExactly(AmountUnit unit, String text, String currency, String minor, String shown) {
        Amount amount = unit.read(AmountUnit.number(text).orElseThrow(), currency);

        assertThat(amount.units()).hasToString(minor);
        assertThat(amount.in(currency)).isEqualTo(shown);
    }

    @Property(tries = 200, seed = "1")
    void whatIsWrittenIsReadBack(@ForAll long units, @ForAll AmountUnit unit) {
        for (String currency : List.of("USD", "KRW", "KWD")) {
            assertThat(unit.read(unit.write(new Amount(units), currency), currency))
                    .isEqualTo(new Amount(units));
        }
    }

    @Test
    void theDecimalsOfAnUnknownCurrencyAreNotGuessed() {
        for (String currency : Arrays.asList(null, "PTS", "XAU")) {
            assertThatIllegalArgumentException().isThrownBy(() -> AmountUnit.MAJOR.read(BigDecimal.ONE, currency));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "NaN", "12,30", "$12.30", "1e999999999", "1e-999999999"})
    void someTextsAreNoAmounts(String text) {
        assertThat(AmountUnit.number(text)).isEmpty();
    }

    @Test
    void anAmountStandsForItsKeyAsItDidInOlderHistories() {
        assertThat(Ids.ofAmount(new Amount(new BigDecimal("4200.00")))).isEqualTo("amount0000000000004200");
        assertThat(Ids.ofAmount(new Amount(new BigDecimal("420.05")))).isNotEqualTo(Ids.ofAmount(new Amount(42_005)));
    }
}
