package dev.chargeonce.history;

import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;

/** The ids of one event. A soak keeps hundreds of thousands of such sets, and a hash table for each would be most of its heap. */
public final class IdSet extends AbstractSet<String> {
    private final String[] ids;

    /** Takes over the array, which must have no id twice. */
    public IdSet(String[] ids) {
        this.ids = ids;
    }

    @Override
    public Iterator<String> iterator() {
        return Arrays.asList(ids).iterator();
    }

    @Override
    public int size() {
        return ids.length;
    }
}
