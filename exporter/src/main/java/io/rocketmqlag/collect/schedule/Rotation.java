package io.rocketmqlag.collect.schedule;

/**
 * Which calm groups are asked about in one round. A group's turn is the same on every broker, so that their answers
 * about it are of one moment.
 */
public record Rotation(long round, int groups) {
    /** Up to this many groups are asked about at every poll. */
    private static final int GROUPS_A_POLL = 100;

    private static final int LONGEST_WAIT = 6;
    private static final int CALM_TURNS_OFFLINE = 5;

    public boolean calm(String group) {
        return comes(group, calmWait());
    }

    /** For retry and dead-letter topics, which nobody fills while their group is offline. */
    public boolean offline(String group) {
        return comes(group, everyPoll() ? 1 : calmWait() * CALM_TURNS_OFFLINE);
    }

    /** Whether there are so few groups that none needs to wait for a turn. */
    public boolean everyPoll() {
        return calmWait() == 1;
    }

    private int calmWait() {
        return Math.min(LONGEST_WAIT, 1 + groups / GROUPS_A_POLL);
    }

    /** Whether it is the group's turn at something that comes once in {@code wait} rounds. */
    public boolean comes(String group, int wait) {
        return Math.floorMod(group.hashCode() + round, wait) == 0;
    }
}
