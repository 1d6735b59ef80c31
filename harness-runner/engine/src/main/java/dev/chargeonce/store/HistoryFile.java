package dev.chargeonce.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.History;
import dev.chargeonce.input.BadInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A history on disk: one event a line, as JSON. */
public final class HistoryFile {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .registerSubtypes(Event.class.getPermittedSubclasses())
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final ObjectWriter WRITER = JSON.writerFor(Event.class);
    private static final ObjectReader READER = JSON.readerFor(Event.class);

    private HistoryFile() {}

    static String line(Event event) throws JsonProcessingException {
        return WRITER.writeValueAsString(event) + "\n";
    }

    public static History read(Path file) {
        List<Event> events = new ArrayList<>();
        try (BufferedReader lines = Files.newBufferedReader(file)) {
            String line = lines.readLine();
            while (line != null) {
                String next = lines.readLine();
                try {
                    if (!line.isBlank()) {
                        events.add(events.isEmpty() ? first(file, line) : READER.readValue(line));
                    }
                } catch (JsonProcessingException e) {
                    // A killed run leaves half a line at the end. It is then judged as cut short.
                    if (next != null || events.isEmpty()) {
                        throw new BadInput(
                                file + ":" + (events.size() + 1) + ": the history is damaged: "
                                        + e.getOriginalMessage(),
                                e);
                    }
                }
                line = next;
            }
            return new History(events);
        } catch (NoSuchFileException e) {
            throw new BadInput(file + " does not exist, so that is not a run folder", e);
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInput(file + ": the history is damaged: " + e.getMessage(), e);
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
