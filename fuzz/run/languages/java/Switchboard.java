package sharkfuzz;

import java.nio.ByteBuffer;

/** See switchboard.h. */
public final class Switchboard {
    private static final int FUEL = 0, HITS = 8, VARIANTS = HITS + (1 << 14);
    private static final ByteBuffer BOARD = SharkfuzzServer.sharedMemory();
    private static int current;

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
