package sharkfuzz;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/**
 * Runs a solution many times in one JVM: see executable.h. Each run has a new class loader, and so
 * new static fields, unless the property sharkfuzz.loading names a class that sees to that in
 * another way. Its calls of System.exit are rewritten to end only the run.
 */
public final class SharkfuzzServer {
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();
    private static final PrintStream ERRORS = System.err;
    private static final long EXIT_GRACE_NANOSECONDS = 200_000_000;

    private static volatile int status;
    private static volatile boolean exited;
    private static volatile long exitTime;

    interface Loading {
        /** The main class, with the program's static fields as at its start. */
        Class<?> load(String mainClass) throws IOException, ReflectiveOperationException;
    }

    private static Loading loading; // may be null

    private static UnaryOperator<byte[]> rewriting; // of each class, as it is read; may be null

    static ByteBuffer sharedMemory() {
        try (FileChannel file = new RandomAccessFile("/proc/self/fd/197", "rw").getChannel()) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, file.size())
                .order(ByteOrder.nativeOrder());
        } catch (IOException error) {
            throw new java.io.IOError(error);
        }
    }

    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;
    }

    /** Stands in for System.exit. Whatever the solution prints from here on is dropped. */
    public static void exit(int code) {
        if (!exited) {
            status = code & 0xFF;
            exitTime = System.nanoTime();
            exited = true;
        }
        throw new Exit();
    }

    /** The solution may close these, but the descriptors must stay open for the next run. */
    private static final class Input extends FileInputStream {
        Input() {
            super(FileDescriptor.in);
        }

        @Override
        public void close() {}
    }

    private static final class Output extends FileOutputStream {
        Output(FileDescriptor descriptor) {
            super(descriptor);
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte)value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (!exited)
                super.write(bytes, offset, length);
        }

        @Override
        public void close() {}
    }

    private static final InputStream INPUT = new Input();
    private static final OutputStream OUTPUT = new Output(FileDescriptor.out);
    private static final OutputStream ERROR_OUTPUT = new Output(FileDescriptor.err);

    private static final ThreadGroup THREADS = new ThreadGroup("solution") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            report(thread, error);
        }
    };

    private static final class Loader extends ClassLoader {
        Loader() {
            super(ClassLoader.getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("sharkfuzz."))
                return Class.forName(name);
            byte[] code = codeOf(name);
            if (code.length == 0)
                return getParent().loadClass(name);
            synchronized (this) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, code, 0, code.length);
            }
        }
    }

    static Class<?> loadAnew(String mainClass) throws ClassNotFoundException {
        return new Loader().loadClass(mainClass);
    }

    /** Empty for a class that is not the solution's. */
    static byte[] codeOf(String name) {
        return CLASSES.computeIfAbsent(name, SharkfuzzServer::readClass);
    }

    private static byte[] readClass(String name) {
        Path path =
            Paths.get(System.getProperty("java.class.path"), name.replace('.', '/') + ".class");
        try {
            if (!Files.exists(path))
                return new byte[0];
            byte[] code = Files.readAllBytes(path);
            return redirectExit(rewriting == null ? code : rewriting.apply(code));
        } catch (IOException error) {
            Runtime.getRuntime().halt(1);
            return null;
        }
    }

    /** The constant pool of a class file. */
    static final class Pool {
        static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10, COUNT_AT = 8;
        final int[] bodies; // where each entry starts, after its tag
        final String[] texts;
        int end = COUNT_AT + 2;

        Pool(byte[] code) throws IOException {
            final int[] sizeByTag = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
            ByteBuffer bytes = ByteBuffer.wrap(code);
            bodies = new int[bytes.getChar(COUNT_AT)];
            texts = new String[bodies.length];
            for (int i = 1; i < bodies.length; i++) {
                int tag = code[end];
                bodies[i] = end + 1;
                end = bodies[i] + sizeByTag[tag] + (tag == UTF8 ? bytes.getChar(bodies[i]) : 0);
                if (tag == UTF8)
                    texts[i] = new DataInputStream(
                                   new ByteArrayInputStream(code, bodies[i], end - bodies[i]))
                                   .readUTF();
                if (tag == LONG || tag == DOUBLE)
                    i++;
            }
        }

        /** Negative if it has no such text. */
        int indexOf(String text) {
            return Arrays.asList(texts).indexOf(text);
        }
    }

    /** Adds this class to the constant pool, and points the entry for System.exit at it. */
    private static byte[] redirectExit(byte[] code) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(code);
        Pool pool = new Pool(code);
        int[] bodies = pool.bodies;
        int count = bodies.length, end = pool.end;
        for (int body : bodies) {
            if (body == 0 || code[body - 1] != Pool.METHOD)
                continue;
            String owner = pool.texts[bytes.getChar(bodies[bytes.getChar(body)])];
            String method = pool.texts[bytes.getChar(bodies[bytes.getChar(body + 2)])];
            if (owner.equals("java/lang/System") && method.equals("exit"))
                bytes.putChar(body, (char)(count + 1));
        }
        bytes.putChar(Pool.COUNT_AT, (char)(count + 2));

        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.write(code, 0, end);
        out.writeByte(Pool.UTF8);
        out.writeUTF(SharkfuzzServer.class.getName().replace('.', '/'));
        out.writeByte(Pool.CLASS);
        out.writeShort(count);
        out.write(code, end, code.length - end);
        return result.toByteArray();
    }

    /** As the JVM does, which fails only for an exception in the main thread. */
    private static void report(Thread thread, Throwable error) {
        if (exited)
            return;
        ERRORS.print("Exception in thread \"" + thread.getName() + "\" ");
        error.printStackTrace(ERRORS);
        if (thread.getName().equals("main"))
            status = 1;
    }

    private static void callMain(String mainClass, String[] arguments) {
        try {
            Method main = (loading != null ? loading.load(mainClass) : loadAnew(mainClass))
                              .getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object)arguments);
        } catch (InvocationTargetException error) {
            report(Thread.currentThread(), error.getCause());
        } catch (IOException | ReflectiveOperationException error) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Returns false if a thread lives on that a real exit would have ended. */
    private static boolean awaitThreads() throws InterruptedException {
        for (Thread[] first = new Thread[1]; THREADS.enumerate(first) > 0; first[0].join(20))
            if (first[0].isDaemon() ||
                (exited && System.nanoTime() - exitTime > EXIT_GRACE_NANOSECONDS))
                return false;
        return true;
    }

    /** Returns whether the JVM is fit for another run. */
    private static boolean run(String[] command, String last) throws InterruptedException {
        String[] arguments = Arrays.copyOfRange(command, 1, command.length);
        if (!last.isEmpty())
            arguments[arguments.length - 1] = last;
        status = 0;
        exited = false;
        System.setIn(new BufferedInputStream(INPUT));
        // As in a real JVM, bytes that are written singly and never flushed are lost.
        System.setOut(new PrintStream(new BufferedOutputStream(OUTPUT, 128), true));
        System.setErr(new PrintStream(ERROR_OUTPUT, true));
        new Thread(THREADS, () -> callMain(command[0], arguments), "main").start();
        return awaitThreads() && FileDescriptor.in.valid() && FileDescriptor.out.valid();
    }

    @SuppressWarnings("unchecked")
    private static <T> T plugIn(String property) throws ReflectiveOperationException {
        String name = System.getProperty(property);
        return name == null ? null : (T)Class.forName(name).getConstructor().newInstance();
    }

    public static void main(String[] arguments) throws Exception {
        loading = plugIn("sharkfuzz.loading");
        rewriting = plugIn("sharkfuzz.rewriting");
        try (InputStream requests = new FileInputStream("/proc/self/fd/198");
             OutputStream replies = new FileOutputStream("/proc/self/fd/199")) {
            byte[] request = new byte[32];
            do
                replies.write(
                    new StringBuilder().append(status << 8).append(" 0 0\n").toString().getBytes());
            while (requests.read(request) > 0 && run(arguments, new String(request).trim()));
        }
        Runtime.getRuntime().halt(1);
    }
}
