package sharkfuzz;

import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A plug-in of the server that loads a program once, so that the JVM compiles it. Before each run
 * it clears the static fields, and calls the main class's initializer, which it has renamed. If
 * another class has one too, their order may matter, and so each run loads the program anew.
 */
public final class KeptClasses implements SharkfuzzServer.Loading {
    private static final String INITIALIZER = "<clinit>", RENAMED = "$restart";
    private static final int SYNTHETIC = 0x1000;

    private final List<Field> fields = new ArrayList<>();
    private Class<?> main;
    private Method initializer;
    private boolean mustReload;

    /** Also takes `final` off the fields, since only a true initializer may set those. */
    private static void rename(byte[] code, SharkfuzzServer.Pool pool) {
        ByteBuffer bytes = ByteBuffer.wrap(code);
        bytes.position(pool.bodies[pool.indexOf(INITIALIZER)] + 2);
        bytes.put(RENAMED.getBytes(StandardCharsets.UTF_8));
        int at = pool.end + 8 + 2 * bytes.getChar(pool.end + 6); // past the interfaces
        int count = bytes.getChar(at);
        for (at += 2; count > 0; count--) {
            bytes.putChar(at, (char)(bytes.getChar(at) & ~Modifier.FINAL));
            int attributes = bytes.getChar(at + 6);
            for (at += 8; attributes > 0; attributes--)
                at += 6 + bytes.getInt(at + 2);
        }
    }

    /** The names of the classes whose static fields may change. */
    private List<String> survey(String mainClass) throws IOException {
        List<String> names = new ArrayList<>();
        Path root = Paths.get(System.getProperty("java.class.path"));
        for (Iterator<Path> paths = Files.walk(root).iterator(); paths.hasNext();) {
            String file = root.relativize(paths.next()).toString().replace('/', '.');
            if (!file.endsWith(".class") || file.startsWith("sharkfuzz."))
                continue;
            String name = file.substring(0, file.lastIndexOf('.'));
            byte[] code = SharkfuzzServer.codeOf(name);
            SharkfuzzServer.Pool pool = new SharkfuzzServer.Pool(code);
            if ((ByteBuffer.wrap(code).getChar(pool.end) & SYNTHETIC) != 0)
                continue;
            mustReload |= pool.indexOf(INITIALIZER) > 0 && !name.equals(mainClass);
            names.add(name);
        }
        return names;
    }

    private void loadOnce(String mainClass) throws IOException, ReflectiveOperationException {
        List<String> names = survey(mainClass);
        if (mustReload)
            return;
        byte[] code = SharkfuzzServer.codeOf(mainClass);
        SharkfuzzServer.Pool pool = new SharkfuzzServer.Pool(code);
        boolean hasInitializer = names.contains(mainClass) && pool.indexOf(INITIALIZER) > 0;
        if (hasInitializer)
            rename(code, pool);
        main = SharkfuzzServer.loadAnew(mainClass);
        if (hasInitializer) {
            initializer = main.getDeclaredMethod(RENAMED);
            initializer.setAccessible(true);
        }
        for (String name : names)
            for (Field field : main.getClassLoader().loadClass(name).getDeclaredFields())
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) ==
                    Modifier.STATIC) {
                    field.setAccessible(true);
                    fields.add(field);
                }
    }

    @Override
    public Class<?> load(String mainClass) throws IOException, ReflectiveOperationException {
        if (main == null && !mustReload)
            loadOnce(mainClass);
        if (mustReload)
            return SharkfuzzServer.loadAnew(mainClass);
        for (Field field : fields) // a new array holds the zero of any type
            field.set(null, Array.get(Array.newInstance(field.getType(), 1), 0));
        if (initializer != null)
            initializer.invoke(null);
        return main;
    }
}
