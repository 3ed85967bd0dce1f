package io.rocketmqlag.collect.clients;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multiset;
import com.google.common.collect.Ordering;
import io.rocketmqlag.collect.discovery.WatchedBroker;
import io.rocketmqlag.collect.schedule.Context;
import io.rocketmqlag.collect.schedule.Hints;
import io.rocketmqlag.consumers.ThreadDump;
import io.rocketmqlag.group.ReadHints;
import io.rocketmqlag.observation.BrokerId;
import io.rocketmqlag.observation.ClientInfo;
import io.rocketmqlag.observation.GroupId;
import io.rocketmqlag.observation.Observation;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.rocketmq.Server;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Asks clients about themselves, over connections of its own. Such a request holds one of the broker's admin threads until
 * the client answers, so each broker carries two at most, and only one to a client that may be hung. A client gets one
 * question at a time and one dump in {@code stacks.interval}, whatever groups it is in.
 */
public final class Inspector {
    private static final int LANES = 2;

    /** The broker gives up on a client after 10 s; giving up sooner would not free its thread. */
    private static final Duration TIMEOUT = Duration.ofSeconds(12);

    private static final int VISITS_A_TICK = 500;
    private static final int FEWEST_ROUTINE_VISITS_A_TICK = 5;

    /** Calm members are asked faster when that would not get round them all in this many ticks. */
    private static final int ROUTINE_TICKS = 300;

    /** The same for the members of groups that are behind, unless a cause is wanted. Their pace needs an answer every 40 s. */
    private static final int FEWEST_FOLLOWING_VISITS_A_TICK = 100;

    private static final int FOLLOWING_TICKS = 30;

    /** In a crowd, those that take turns are asked in a batch once in this many ticks, since choosing them is costly. */
    private static final int BATCH_TICKS = 3;

    private static final Ordering<InspectionPlan.Visit> STALEST =
            Ordering.from(Comparator.comparingLong(InspectionPlan.Visit::lastAt));

    private static final class Route {
        final Server server;
        final Queue<InspectionPlan.Visit> proven = new ArrayDeque<>();
        final Queue<InspectionPlan.Visit> unproven = new ArrayDeque<>();
        int inFlight;
        boolean risking;

        Route(Server server) {
            this.server = server;
        }
    }

    private record Reply(ClientInfo info, @Nullable ThreadDump dump) {}

    private final Context context;
    private final Hints hints;
    private final BiConsumer<GroupId, Observation> observer;
    private final BiConsumer<GroupId, Observation> quietObserver;
    private final Runnable whenIdle;
    private final Map<GroupId, InspectionPlan> plans = new HashMap<>();
    private final Map<String, Route> routes = new HashMap<>();
    private final Map<String, InspectionPlan.Visit> beingAsked = new HashMap<>();
    private final Map<String, Long> dumpedAt = new HashMap<>();

    /** The groups of the members that are about to say where they are. */
    private final Multiset<GroupId> awaited = HashMultiset.create();

    private long polls;
    private int visits;
    private int routineVisits;
    private int followingVisits;

    private int ticksOfBatchLeft;
    private boolean crowded;

    /** What {@code quietObserver} gets may wait for the next poll. */
    public Inspector(
            Context context,
            Hints hints,
            BiConsumer<GroupId, Observation> observer,
            BiConsumer<GroupId, Observation> quietObserver,
            Runnable whenIdle) {
        this.context = context;
        this.hints = hints;
        this.observer = observer;
        this.quietObserver = quietObserver;
        this.whenIdle = whenIdle;
    }

    public void renewBudget() {
        visits = VISITS_A_TICK;
        dumpedAt.values()
                .removeIf(at -> context.now() - at
                        >= context.settings().stacks().interval().toMillis());
        if (--ticksOfBatchLeft > 0) {
            return;
        }
        int members = 0;
        int followed = 0;
        for (ReadHints hint : hints.withQuestions().values()) {
            for (ReadHints.Question question : hint.questions()) {
                members++;
                followed += question.need() == ReadHints.Need.FOLLOW ? 1 : 0;
            }
        }
        crowded = members > FEWEST_ROUTINE_VISITS_A_TICK * ROUTINE_TICKS;
        ticksOfBatchLeft = crowded ? BATCH_TICKS : 1;
        followingVisits = ticksOfBatchLeft * Math.max(FEWEST_FOLLOWING_VISITS_A_TICK, followed / FOLLOWING_TICKS);
        routineVisits = ticksOfBatchLeft * Math.max(FEWEST_ROUTINE_VISITS_A_TICK, members / ROUTINE_TICKS);
    }

    /** So many members take turns that evaluating a group for each answer would cost as much as the polls do. */
    public boolean crowded() {
        return crowded;
    }

    public boolean idle() {
        return beingAsked.isEmpty();
    }

    /** Whether a member of the group is about to say where it is. */
    public boolean awaits(GroupId group) {
        return awaited.contains(group)
                || beingAsked.values().stream()
                        .anyMatch(visit ->
                                visit.question().proven() && visit.group().equals(group));
    }

    /** Replaces what is waiting with what is due now, most pressing and stalest first. */
    public void schedule(Collection<WatchedBroker> brokers, long pollsFinished) {
        polls = pollsFinished;
        Map<BrokerId, String> addresses = new HashMap<>();
        brokers.stream()
                .filter(WatchedBroker::readable)
                .forEach(broker -> addresses.put(broker.id(), broker.address()));
        awaited.clear();
        routes.entrySet().removeIf(route -> {
            route.getValue().proven.clear();
            route.getValue().unproven.clear();
            boolean gone = route.getValue().inFlight == 0 && !addresses.containsValue(route.getKey());
            if (gone) {
                route.getValue().server.close();
            }
            return gone;
        });
        plans.keySet().retainAll(hints.withQuestions().keySet());
        ListMultimap<ReadHints.Need, InspectionPlan.Visit> due =
                MultimapBuilder.enumKeys(ReadHints.Need.class).arrayListValues().build();
        long now = context.now();
        Predicate<ReadHints.Need> funded = need -> budget(need) > 0;
        hints.withQuestions()
                .forEach((group, hint) -> plans.computeIfAbsent(group, key -> new InspectionPlan(context, key))
                        .addDue(due, hint.questions(), funded, this::mayDump, polls, now));
        int left = visits;
        for (ReadHints.Need need : due.keySet()) {
            List<InspectionPlan.Visit> chosen = STALEST.leastOf(due.get(need), Math.min(left, budget(need)));
            chosen.forEach(visit -> enqueue(visit, addresses));
            left -= chosen.size();
        }
        routes.values().forEach(this::pump);
    }

    /** The visits of this kind that are left in this tick or batch. */
    private int budget(ReadHints.Need need) {
        return switch (need) {
            case ROUTINE -> routineVisits;
            case FOLLOW -> followingVisits;
            default -> visits;
        };
    }

    private void enqueue(InspectionPlan.Visit visit, Map<BrokerId, String> addresses) {
        visit.question().brokers().stream()
                .map(broker -> addresses.get(new BrokerId(visit.group().cluster(), broker)))
                .filter(Objects::nonNull)
                .map(address -> routes.computeIfAbsent(
                        address, key -> new Route(context.dialer().dial(key, LANES, TIMEOUT))))
                .min(Comparator.comparing((Route route) -> route.risking)
                        .thenComparingInt(route -> route.inFlight + route.proven.size() + route.unproven.size()))
                .ifPresent(route -> {
                    (visit.question().proven() ? route.proven : route.unproven).add(visit);
                    awaited.add(visit.group(), visit.question().proven() ? 1 : 0);
                });
    }

    private boolean mayDump(String client) {
        return context.settings().stacks().enabled() && !dumpedAt.containsKey(client);
    }

    private void pump(Route route) {
        while (route.inFlight < LANES && visits > 0) {
            InspectionPlan.Visit visit = route.risking ? null : takeFree(route.unproven);
            visit = visit == null ? takeFree(route.proven) : visit;
            if (visit == null) {
                return;
            }
            awaited.remove(visit.group(), visit.question().proven() ? 1 : 0);
            InspectionPlan plan = plans.get(visit.group());
            if (plan != null) {
                visit(route, plan, visit);
            }
        }
    }

    private InspectionPlan.@Nullable Visit takeFree(Queue<InspectionPlan.Visit> waiting) {
        for (Iterator<InspectionPlan.Visit> each = waiting.iterator(); each.hasNext(); ) {
            InspectionPlan.Visit visit = each.next();
            if (!beingAsked.containsKey(visit.client())) {
                each.remove();
                return visit;
            }
        }
        return null;
    }

    private void visit(Route route, InspectionPlan plan, InspectionPlan.Visit visit) {
        long askedAt = context.now();
        String client = visit.client();
        boolean proven = visit.question().proven();
        boolean stacks = visit.stacks() && mayDump(client);
        visits--;
        routineVisits -= visit.question().need() == ReadHints.Need.ROUTINE ? 1 : 0;
        followingVisits -= visit.question().need() == ReadHints.Need.FOLLOW ? 1 : 0;
        route.inFlight++;
        route.risking |= !proven;
        beingAsked.put(client, visit);
        if (stacks) {
            dumpedAt.put(client, askedAt);
        }
        plan.mark(visit, askedAt, polls, true);
        ReadHints.Need need = visit.question().need();
        var told = crowded && proven && (need == ReadHints.Need.ROUTINE || need == ReadHints.Need.FOLLOW)
                ? quietObserver
                : observer;
        told.accept(visit.group(), new Observation.ClientAsked(client, askedAt));
        BiConsumer<Observation, Long> ended = (outcome, at) -> {
            (outcome instanceof Observation.ClientAnswered ? told : observer).accept(visit.group(), outcome);
            plan.mark(visit, at, polls, false);
            route.inFlight--;
            route.risking &= proven;
            beingAsked.remove(client);
            routes.values().forEach(this::pump);
            if (idle()) {
                whenIdle.run();
            }
        };
        context.whenDone(
                route.server
                        .clientInfo(visit.group().name(), client, stacks)
                        .thenApply(answer -> new Reply(
                                answer.info(),
                                answer.stacks() == null ? null : ThreadDump.parse(client, askedAt, answer.stacks()))),
                reply -> {
                    if (reply.dump() != null) {
                        share(reply.dump());
                    }
                    ended.accept(new Observation.ClientAnswered(client, reply.info(), askedAt), askedAt);
                },
                failure -> ended.accept(
                        new Observation.ClientFailed(client, failure.reason() == Failure.Reason.CONSUMER_LEFT),
                        context.now()));
    }

    /** A dump holds the threads of every group that the client is in. */
    private void share(ThreadDump dump) {
        hints.groupsOf(dump.client()).forEach(group -> observer.accept(group, dump));
    }
}
