package sharkfuzz;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** See switchboard.h. */
public final class Switchboard {
    private static final int FUEL = 0, HITS = 8, VARIANTS = HITS + (1 << 14);
    private static final ByteBuffer BOARD = connect();
    private static int current;

    private static ByteBuffer connect() {
        try (FileChannel file = new RandomAccessFile("/proc/self/fd/197", "rw").getChannel()) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, file.size())
                .order(ByteOrder.nativeOrder());
        } catch (IOException error) {
            throw new java.io.IOError(error);
        }
    }

    public static boolean step() {
        int fuel = BOARD.getInt(FUEL) - 1;
        BOARD.putInt(FUEL, fuel);
        if (fuel < 0)
            throw new Error("out of fuel");
        return true;
    }

    public static boolean at(int site) {
        step();
        BOARD.put(HITS + site, (byte)1);
        return (current = BOARD.getChar(VARIANTS + 2 * site)) != 0;
    }

    public static boolean is_below(int variant) {
        return current < variant;
    }
}
