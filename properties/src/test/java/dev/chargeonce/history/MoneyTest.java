package dev.chargeonce.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MoneyTest {
    @Test
    void anAmountHasItsCurrencyAndAsManyDecimalsAsThatHas() {
        assertThat(new Money(new Amount(8_210), "KRW")).hasToString("8,210 KRW");
        assertThat(new Money(new Amount(123_050), "usd")).hasToString("1,230.50 USD");
        assertThat(new Money(new Amount(1_500), "KWD")).hasToString("1.500 KWD");
        assertThat(new Money(new Amount(8_210), null)).hasToString("8,210");
    }

    @Test
    void currenciesAreAddedUpApart() {
        Money won = new Money(new Amount(8_210), "KRW");
        assertThat(Money.total(List.of(won, new Money(new Amount(1_230), "USD"), won)))
                .isEqualTo("16,420 KRW + 12.30 USD");
        assertThat(Money.total(List.of())).isEqualTo("0");
    }
}
