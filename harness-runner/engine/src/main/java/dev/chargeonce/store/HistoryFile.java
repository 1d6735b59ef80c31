package dev.chargeonce.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.chargeonce.history.Event;
import dev.chargeonce.input.BadInput;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A history on disk: one event a line, as JSON. A soak's is gzipped. */
public final class HistoryFile {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .registerSubtypes(Event.types())
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final ObjectWriter WRITER = JSON.writerFor(Event.class);
    private static final ObjectReader READER = JSON.readerFor(Event.class);

    private HistoryFile() {}

    static boolean isCompressed(Path file) {
        return file.toString().endsWith(".gz");
    }

    static Writer create(Path file) throws IOException {
        OutputStream bytes = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
        return new BufferedWriter(
                new OutputStreamWriter(
                        isCompressed(file) ? new GZIPOutputStream(bytes, BUFFER_BYTES, true) : bytes, UTF_8),
                BUFFER_BYTES);
    }

    static String line(Event event) throws JsonProcessingException {
        return WRITER.writeValueAsString(event) + "\n";
    }

    /** Reads as far as the run got. One that was killed leaves half a line at the end, and is judged as cut short. */
    static void forEach(Path file, Consumer<Event> reader) {
        try (InputStream bytes = Files.newInputStream(file);
                BufferedReader lines = new BufferedReader(
                        new InputStreamReader(
                                isCompressed(file) ? new GZIPInputStream(bytes, BUFFER_BYTES) : bytes, UTF_8),
                        BUFFER_BYTES)) {
            String line = nextLine(lines);
            for (long number = 1; line != null; number++) {
                String next = nextLine(lines);
                try {
                    if (!line.isBlank()) {
                        reader.accept(number == 1 ? first(file, line) : READER.readValue(line));
                    }
                } catch (JsonProcessingException e) {
                    if (next != null || number == 1) {
                        throw new BadInput(
                                file + ":" + number + ": the history is damaged: " + e.getOriginalMessage(), e);
                    }
                }
                line = next;
            }
        } catch (NoSuchFileException e) {
            throw new BadInput(file + " does not exist, so that is not a run folder", e);
        } catch (IOException e) {
            throw new BadInput(file + ": the history is damaged: " + e, e);
        }
    }

    private static @Nullable String nextLine(BufferedReader lines) throws IOException {
        try {
            return lines.readLine();
        } catch (EOFException cutShort) {
            return null;
        }
    }

    private static Event first(Path file, String line) throws JsonProcessingException {
        int format = JSON.readTree(line).path("format").asInt();
        if (format > Event.FORMAT) {
            throw new BadInput(file + " has format " + format
                    + ", which needs a newer chargeonce; this one reads up to " + Event.FORMAT);
        }
        return READER.readValue(line);
    }
}
