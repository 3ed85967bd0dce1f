package io.rocketmqlag.collect.offsets;

/** What the groups of a topic have yet to commit on one node, which decides when its queues' starts are read. */
sealed interface Leftovers {

    record None() implements Leftovers {}

    /** Their age is not known. */
    record Undated() implements Leftovers {}

    /**
     * Their age is known.
     *
     * @param since none was stored before this time
     * @param fromStart a group's offset is before a queue's start, so its lag is counted from there
     */
    record Dated(long since, boolean fromStart) implements Leftovers {}

    default Leftovers and(Leftovers other) {
        return switch (this) {
            case None _ -> other;
            case Undated _ -> this;
            case Dated mine ->
                other instanceof Dated(long since, boolean fromStart)
                        ? new Dated(Math.min(mine.since(), since), mine.fromStart() || fromStart)
                        : other.and(this);
        };
    }
}
