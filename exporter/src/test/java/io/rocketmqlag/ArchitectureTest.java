package io.rocketmqlag;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.google.common.base.Splitter;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final String ROOT = "io.rocketmqlag.";
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.rocketmqlag");

    @ParameterizedTest
    @CsvSource({
        "config, ''",
        "cluster, ''",
        "rocketmq, config cluster",
        "backlog, cluster",
        "consumers, cluster backlog",
        "trace, cluster backlog",
        "diagnosis, config cluster backlog consumers trace",
        "report, config cluster backlog diagnosis",
        "poll, config cluster rocketmq backlog consumers trace diagnosis report",
        "metrics, config cluster backlog consumers trace diagnosis report",
        "view, config cluster backlog consumers trace diagnosis report",
        "web, config cluster report metrics view",
        "cli, config cluster diagnosis report poll view web"
    })
    void dataFlowsOneWay(String name, String mayUse) {
        Set<String> allowed = Splitter.on(' ')
                .splitToStream(name + " " + mayUse)
                .map(other -> ROOT + other)
                .collect(Collectors.toSet());
        String[] forbidden = SOURCE.getPackage("io.rocketmqlag").getSubpackages().stream()
                .map(other -> other.getName())
                .filter(other -> !allowed.contains(other))
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage(ROOT + name)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .check(SOURCE);
    }

    @ParameterizedTest
    @CsvSource({"com.typesafe.., config", "org.apache.rocketmq.., rocketmq", "io.prometheus.., metrics"})
    void eachLibraryHasOneImporter(String library, String importer) {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + importer)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(SOURCE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cluster", "backlog", "consumers", "trace", "diagnosis", "report"})
    void theLogicHasNoInputOutputThreadsOrClock(String name) {
        classes()
                .that()
                .resideInAPackage(ROOT + name)
                .should()
                .onlyDependOnClassesThat()
                .resideOutsideOfPackages(
                        "java.io..", "java.net..", "java.nio.file..", "java.util.concurrent..", "org.slf4j..")
                .check(SOURCE);
        noClasses()
                .that()
                .resideInAPackage(ROOT + name)
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(SOURCE);
    }
}
