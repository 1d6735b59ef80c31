package dev.chargeonce.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClockGainTest {
    @Test
    void theSampleIsSpreadOverAllLengthsThatCouldFit() {
        List<ClockGain.Length> lengths = IntStream.of(900, 60, 50, 40, 30, 20, 10)
                .mapToObj(seconds -> new ClockGain.Length("s" + seconds, seconds))
                .toList();

        assertThat(ClockGain.sample(lengths, 120)).containsExactly("s20", "s40", "s60");
        assertThat(ClockGain.sample(lengths, 210)).hasSize(6);
        assertThat(ClockGain.sample(lengths, 5)).isEmpty();
    }
}
