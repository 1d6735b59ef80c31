package dev.chargeonce.probe.boot;

import java.lang.reflect.Method;

/** Methods of the JDK's sockets that are not public. A JDK that lacks one fails as the probe starts, and runs without it. */
final class Internals {
    private Internals() {}

    static Method ofNio(String type, String name, Class<?>... parameters) {
        try {
            Method method =
                    Class.forName("sun.nio.ch.".concat(type), false, null).getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this JDK is not one that the probe knows", e);
        }
    }

    /** Calls a static method that throws nothing. */
    static Object call(Method method, Object... arguments) {
        try {
            return method.invoke(null, arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
