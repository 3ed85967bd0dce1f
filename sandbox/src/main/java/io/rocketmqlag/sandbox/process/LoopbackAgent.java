package io.rocketmqlag.sandbox.process;

import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.util.Objects;

/**
 * A Java agent that turns "every interface" into loopback wherever its JVM binds a socket. RocketMQ has no such setting
 * for a broker's replication port, for the proxy, or for any 4.x server.
 */
public final class LoopbackAgent implements CodeTransform {
    private static final ClassDesc ADDRESS = ClassDesc.of("java.net.InetAddress");
    /** Every Java socket is bound by {@code Net.bind(family, descriptor, address, port)}. */
    private static final String BINDER = "sun.nio.ch.Net";

    private static final int ADDRESS_SLOT = 2;

    private LoopbackAgent() {}

    public static void premain(String options, Instrumentation jvm) throws Exception {
        Class<?> binder = Class.forName(BINDER);
        try (InputStream in = Objects.requireNonNull(binder.getResourceAsStream("Net.class"))) {
            byte[] changed = ClassFile.of()
                    .transformClass(
                            ClassFile.of().parse(in.readAllBytes()),
                            ClassTransform.transformingMethodBodies(LoopbackAgent::binds, new LoopbackAgent()));
            jvm.redefineClasses(new ClassDefinition(binder, changed));
        }
    }

    private static boolean binds(MethodModel method) {
        return method.methodName().equalsString("bind")
                && method.methodTypeSymbol().parameterType(ADDRESS_SLOT).equals(ADDRESS);
    }

    @Override
    public void atStart(CodeBuilder code) {
        code.aload(ADDRESS_SLOT)
                .invokevirtual(ADDRESS, "isAnyLocalAddress", MethodTypeDesc.of(ConstantDescs.CD_boolean))
                .ifThen(any -> any.invokestatic(ADDRESS, "getLoopbackAddress", MethodTypeDesc.of(ADDRESS))
                        .astore(ADDRESS_SLOT));
    }

    @Override
    public void accept(CodeBuilder code, CodeElement element) {
        code.with(element);
    }
}
