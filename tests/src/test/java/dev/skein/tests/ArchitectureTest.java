package dev.skein.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /// Each may use only those before it.
    private static final List<String> MODULES = List.of(
            "core",
            "functions",
            "scheduler",
            "exchange",
            "storage",
            "operators",
            "planner",
            "worker",
            "coordinator",
            "cluster",
            "server",
            "cli",
            "bench");

    private static final JavaClasses SKEIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.skein");

    @Test
    void everyClassBelongsToAModule() {
        classes().should().resideInAnyPackage(packages(MODULES.stream())).check(SKEIN);
    }

    @Test
    void modulesUseOnlyEarlierOnes() {
        for (int position = 0; position < MODULES.size() - 1; position++) {
            forbid(MODULES.get(position), packages(MODULES.stream().skip(position + 1)));
        }
    }

    @Test
    void plannerDoesNotUseOperators() {
        forbid("planner", "dev.skein.operators..");
    }

    @Test
    void schedulerKnowsNoSql() {
        forbid("scheduler", "dev.skein.core.plan..", "dev.skein.core.type..", "dev.skein.functions..");
    }

    @Test
    void librariesStayInTheirModules() {
        confine("org.apache.calcite..", "planner");
        confine("org.antlr..", "planner");
        confine("org.apache.parquet..", "storage");
        confine("org.apache.arrow..", "exchange", "coordinator", "cluster", "server", "bench");
        confine("io.netty..", "exchange", "cluster", "server");
        confine("com.hazelcast..", "cluster");
        confine("java.net..", "exchange", "cluster", "server", "cli", "bench");
        confine("org.duckdb..", "bench");
        confine("org.apache.hadoop..");
    }

    @Test
    void packagesAreNamedForWhatTheyDo() {
        noClasses().should().resideInAnyPackage("..util..", "..impl..").check(SKEIN);
    }

    private static void forbid(String module, String... packages) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(Stream.of(module)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages)
                .check(SKEIN);
    }

    private static void confine(String library, String... users) {
        MODULES.stream().filter(module -> !List.of(users).contains(module)).forEach(module -> forbid(module, library));
    }

    private static String[] packages(Stream<String> modules) {
        return modules.map(module -> "dev.skein." + module + "..").toArray(String[]::new);
    }
}
