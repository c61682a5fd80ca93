package sharkfuzz;

import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassVisitor;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

/**
 * A plug-in of the server that counts a program's work: see meter_memory.h. Each branch and each
 * return is a step.
 */
public final class Meter implements UnaryOperator<byte[]> {
    private static final int STEPS = 0, COUNTS = 8, PLACES = 1 << 13;
    private static final int LOGS = COUNTS + 4 * PLACES, NEARNESS = LOGS + 8, COMPARISONS = 256;
    private static final int HINTS = NEARNESS + COMPARISONS, SIDE = 19, HINT = 2 * SIDE + 2;
    private static final ByteBuffer METER = SharkfuzzServer.sharedMemory();

    public static void count(int line) {
        METER.putLong(STEPS, METER.getLong(STEPS) + 1);
        METER.putInt(COUNTS + 4 * line, METER.getInt(COUNTS + 4 * line) + 1);
    }

    /** Returns where its hint is. */
    private static int noteDistance(int slot, int bits) {
        METER.put(NEARNESS + slot,
                  (byte)Math.max(METER.get(NEARNESS + slot), 65 - Math.min(bits, 64)));
        return HINTS + HINT * slot;
    }

    public static int compare(long a, long b, int slot) {
        if (METER.getLong(LOGS) != 0) {
            int hint = noteDistance(slot, 64 - Long.numberOfLeadingZeros(a > b ? a - b : b - a));
            if (a != b)
                METER.putLong(hint, b)
                    .putLong(hint + SIDE, a)
                    .put(hint + 2 * SIDE, (byte)8)
                    .put(hint + 2 * SIDE + 1, (byte)1);
        }
        return Long.compare(a, b);
    }

    public static void compare(int a, int b, int slot) {
        compare((long)a, (long)b, slot);
    }

    public static boolean compare(String a, Object other, int slot) {
        if (METER.getLong(LOGS) == 0 || !(other instanceof String))
            return a.equals(other);
        String b = (String)other;
        int differences = Math.abs(a.length() - b.length());
        for (int i = 0; i < Math.min(a.length(), b.length()); i++)
            differences += a.charAt(i) == b.charAt(i) ? 0 : 1;
        int hint = noteDistance(slot, differences);
        for (int i = 0; differences > 0 && i < SIDE; i++)
            METER.put(hint + i, (byte)(i < b.length() ? b.charAt(i) : 0))
                .put(hint + SIDE + i, (byte)(i < a.length() ? a.charAt(i) : 0))
                .put(hint + 2 * SIDE, (byte)SIDE)
                .put(hint + 2 * SIDE + 1, (byte)0);
        return differences == 0;
    }

    private static final class Counting extends MethodVisitor {
        private static int comparisons;
        private int line;

        Counting(MethodVisitor next) {
            super(Opcodes.ASM7, next);
        }

        private void addCount() {
            super.visitIntInsn(Opcodes.SIPUSH, line % PLACES);
            super.visitMethodInsn(Opcodes.INVOKESTATIC, "sharkfuzz/Meter", "count", "(I)V", false);
        }

        private void addComparison(String type) {
            super.visitIntInsn(Opcodes.SIPUSH, comparisons++ % COMPARISONS);
            super.visitMethodInsn(Opcodes.INVOKESTATIC, "sharkfuzz/Meter", "compare", type, false);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type,
                                    boolean isInterface) {
            if (owner.equals("java/lang/String") && name.equals("equals"))
                addComparison("(Ljava/lang/String;Ljava/lang/Object;I)Z");
            else
                super.visitMethodInsn(opcode, owner, name, type, isInterface);
        }

        @Override
        public void visitLineNumber(int number, Label start) {
            line = number;
            super.visitLineNumber(number, start);
        }

        @Override
        public void visitJumpInsn(int opcode, Label label) {
            addCount();
            if (opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE) {
                super.visitInsn(Opcodes.DUP2);
                addComparison("(III)V");
            }
            super.visitJumpInsn(opcode, label);
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN)
                addCount();
            if (opcode == Opcodes.LCMP)
                addComparison("(JJI)I");
            else
                super.visitInsn(opcode);
        }
    }

    @Override
    public byte[] apply(byte[] code) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        new ClassReader(code).accept(new ClassVisitor(Opcodes.ASM7, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature,
                                             String[] thrown) {
                return new Counting(super.visitMethod(access, name, type, signature, thrown));
            }
        }, 0);
        return writer.toByteArray();
    }
}
