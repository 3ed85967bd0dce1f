package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.BrokerId;
import io.rocketmqlag.poll.InspectionPlan.Need;
import io.rocketmqlag.poll.InspectionPlan.Visit;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.rocketmq.Server;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Asks clients about themselves, over connections of its own. Such a request holds one of the broker's admin threads
 * until the client answers, so each broker carries two at most, and only one to a client that may be hung.
 * A client gets one question at a time, whatever groups it is in, since each takes one of its callback threads.
 */
final class Inspector {
    private static final int LANES = 2;
    /** The broker gives up on a client after 10 s; giving up sooner would not free its thread. */
    private static final Duration TIMEOUT = Duration.ofSeconds(12);

    private static final int VISITS_A_TICK = 500;
    private static final int ROUTINE_VISITS_A_TICK = 5;

    private static final class Route {
        final Server server;
        final Queue<Visit> proven = new ArrayDeque<>();
        final Queue<Visit> unproven = new ArrayDeque<>();
        int inFlight;
        boolean risking;

        Route(Server server) {
            this.server = server;
        }
    }

    private final Context context;
    private final WatchedGroups groups;
    private final Runnable whenIdle;
    private final Map<WatchedGroup, InspectionPlan> plans = new HashMap<>();
    private final Map<String, Route> routes = new HashMap<>();
    private final Set<String> beingAsked = new HashSet<>();
    private int visits;
    private int routineVisits;

    Inspector(Context context, WatchedGroups groups, Runnable whenIdle) {
        this.context = context;
        this.groups = groups;
        this.whenIdle = whenIdle;
    }

    void renewBudget() {
        visits = VISITS_A_TICK;
        routineVisits = ROUTINE_VISITS_A_TICK;
    }

    boolean idle() {
        return routes.values().stream().allMatch(route -> route.inFlight == 0);
    }

    /** Replaces what is waiting with what is due now, most pressing and stalest first. */
    void schedule(Collection<WatchedBroker> brokers) {
        Map<BrokerId, String> addresses = new HashMap<>();
        brokers.stream().filter(WatchedBroker::readable).forEach(broker -> addresses.put(broker.id, broker.address()));
        routes.entrySet().removeIf(route -> {
            route.getValue().proven.clear();
            route.getValue().unproven.clear();
            boolean gone = route.getValue().inFlight == 0 && !addresses.containsValue(route.getKey());
            if (gone) {
                route.getValue().server.close();
            }
            return gone;
        });
        plans.keySet().retainAll(groups.reachable());
        List<Visit> due = new ArrayList<>();
        long now = context.now();
        groups.reachable()
                .forEach(group -> plans.computeIfAbsent(group, key -> new InspectionPlan(context, key))
                        .addDue(due, now));
        due.sort(Comparator.comparing(Visit::need).thenComparingLong(Visit::lastAt));
        for (Visit visit : due.subList(0, Math.min(due.size(), visits))) {
            visit.group().membership.routesTo(visit.client()).stream()
                    .map(broker -> addresses.get(new BrokerId(visit.group().id.cluster(), broker)))
                    .filter(Objects::nonNull)
                    .map(address -> routes.computeIfAbsent(
                            address, key -> new Route(context.dialer().dial(key, LANES, TIMEOUT))))
                    .min(Comparator.comparing((Route route) -> route.risking)
                            .thenComparingInt(route -> route.inFlight + route.proven.size() + route.unproven.size()))
                    .ifPresent(route -> (visit.proven() ? route.proven : route.unproven).add(visit));
        }
        routes.values().forEach(this::pump);
    }

    private void pump(Route route) {
        while (route.inFlight < LANES && visits > 0) {
            Visit visit = route.risking ? null : takeFree(route.unproven);
            visit = visit == null ? takeFree(route.proven) : visit;
            if (visit == null) {
                return;
            }
            InspectionPlan plan = plans.get(visit.group());
            if (plan != null && (visit.need() != Need.ROUTINE || routineVisits-- > 0)) {
                visit(route, plan, visit);
            }
        }
    }

    private @Nullable Visit takeFree(Queue<Visit> waiting) {
        for (Iterator<Visit> each = waiting.iterator(); each.hasNext(); ) {
            Visit visit = each.next();
            if (!beingAsked.contains(visit.client())) {
                each.remove();
                return visit;
            }
        }
        return null;
    }

    private void visit(Route route, InspectionPlan plan, Visit visit) {
        long askedAt = context.now();
        visits--;
        route.inFlight++;
        beingAsked.add(visit.client());
        route.risking |= !visit.proven();
        plan.started(visit, askedAt);
        WatchedGroup group = visit.group();
        Runnable ended = () -> {
            route.inFlight--;
            beingAsked.remove(visit.client());
            route.risking &= visit.proven();
            groups.touch(group);
            routes.values().forEach(this::pump);
            if (idle()) {
                whenIdle.run();
            }
        };
        context.whenDone(
                route.server.clientInfo(group.id.name(), visit.client(), visit.stacks()),
                answer -> {
                    group.membership.heard(visit.client(), answer, askedAt);
                    plan.ended(visit, askedAt);
                    ended.run();
                },
                failure -> {
                    if (failure.reason() == Failure.Reason.CONSUMER_LEFT) {
                        group.membership.left(visit.client());
                    } else {
                        group.membership.unanswered(visit.client());
                    }
                    plan.ended(visit, context.now());
                    ended.run();
                });
    }
}
