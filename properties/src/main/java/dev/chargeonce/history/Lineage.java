package dev.chargeonce.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which key each id belongs to. Systems soon switch from the client's key to ids of their own, so a message that
 * carries exactly one key teaches that its other ids are that key's too. Not thread-safe.
 */
public final class Lineage {

    /** How sure an alias is, weakest first. */
    private enum Trust {
        /** Seen only between a service and its database or key-value store, as a lease owner would be. */
        LOCAL,
        /** Seen in a record or a call. */
        TRAVELLED,
        /** The key itself, or an id that the system named as the key's. */
        ROOT
    }

    private record Alias(Key key, Trust trust) {}

    private final Map<String, Alias> aliases = new HashMap<>();
    private final Set<String> shared = new HashSet<>();

    public void open(Key key) {
        capture(key, key.text());
    }

    /**
     * Takes the ids in a value as surely the key's, and returns those that were not so already. The first key to capture
     * an id keeps it: a later one was merged into its order, which is for a property to say.
     */
    public List<String> capture(Key key, String value) {
        List<String> fresh = Ids.in(value).stream()
                .filter(id -> !aliases.containsKey(id) || aliasOf(id).trust != Trust.ROOT)
                .toList();
        fresh.forEach(shared::remove);
        fresh.forEach(id -> aliases.put(id, new Alias(key, Trust.ROOT)));
        return fresh;
    }

    public Set<String> idsOf(Key key) {
        return aliases.keySet().stream()
                .filter(id -> aliasOf(id).key.equals(key))
                .collect(toSet());
    }

    public void forget(Set<Key> keys) {
        aliases.values().removeIf(alias -> keys.contains(alias.key));
    }

    /** Marks ids seen in set-up, which belong to no key. */
    public void share(Collection<String> ids) {
        ids.stream().filter(id -> !aliases.containsKey(id)).forEach(shared::add);
    }

    /** Learns from one message and returns its keys. */
    public Set<Key> learn(StepKind kind, Collection<String> ids) {
        Set<Key> keys = keysOf(ids);
        if (kind == StepKind.STATEMENT) {
            // Its commit teaches, once the transaction has shown whether it is a batch.
            return keys;
        }
        if (keys.size() == 2 && unlearnStray(ids)) {
            keys = keysOf(ids);
        }
        if (keys.size() == 1) {
            Alias taught = new Alias(
                    keys.iterator().next(),
                    kind == StepKind.COMMIT || kind == StepKind.COMMAND ? Trust.LOCAL : Trust.TRAVELLED);
            for (String id : ids) {
                if (!shared.contains(id)) {
                    aliases.merge(id, taught, (old, fresh) -> old.trust.compareTo(fresh.trust) >= 0 ? old : fresh);
                }
            }
        }
        return keys;
    }

    public Set<Key> keysOf(Collection<String> ids) {
        // Nearly every message has one key, which needs no table.
        Key first = null;
        Set<Key> several = null;
        for (String id : ids) {
            Alias alias = aliases.get(id);
            if (alias == null || alias.key.equals(first)) {
                continue;
            }
            if (first == null) {
                first = alias.key;
            } else {
                several = several == null ? new LinkedHashSet<>(List.of(first)) : several;
                several.add(alias.key);
            }
        }
        return several != null ? several : first == null ? Set.of() : Set.of(first);
    }

    /**
     * Tells a batch from an id that a second key is teaching, such as a product. The rows of a batch are alike. When
     * one key is present through a single id, less sure than the other key's, that id is shared.
     */
    private boolean unlearnStray(Collection<String> ids) {
        Map<Key, List<String>> idsByKey =
                ids.stream().filter(aliases::containsKey).collect(groupingBy(id -> aliasOf(id).key));
        Trust surest = idsByKey.values().stream()
                .flatMap(List::stream)
                .map(id -> aliasOf(id).trust)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        if (surest != Trust.ROOT && idsByKey.values().stream().allMatch(own -> own.size() == 1)) {
            return false;
        }
        for (List<String> own : idsByKey.values()) {
            if (own.size() == 1 && aliasOf(own.get(0)).trust != surest) {
                aliases.remove(own.get(0));
                return shared.add(own.get(0));
            }
        }
        return false;
    }

    private Alias aliasOf(String id) {
        return requireNonNull(aliases.get(id));
    }
}
