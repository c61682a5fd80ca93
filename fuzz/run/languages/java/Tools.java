import java.io.IOException;
import java.nio.charset.StandardCharsets;
import javax.tools.ToolProvider;

/**
 * Outlines and compiles edited sources in one warm JVM, where javac is several times as quick.
 * Standard input has `outline` and a source, or `compile` and javac's arguments, parted by zeros.
 */
public final class Tools {
    public static void main(String[] arguments) throws IOException {
        String[] request =
            new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\0", 2);
        if (request[0].equals("outline"))
            Outline.printOf(request[1]);
        else
            System.out.print(
                ToolProvider.getSystemJavaCompiler().run(null, null, null, request[1].split("\0")));
    }
}
