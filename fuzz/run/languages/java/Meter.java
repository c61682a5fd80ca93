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
    private static final ByteBuffer METER = SharkfuzzServer.sharedMemory();

    public static void count(int line) {
        METER.putLong(STEPS, METER.getLong(STEPS) + 1);
        METER.putInt(COUNTS + 4 * line, METER.getInt(COUNTS + 4 * line) + 1);
    }

    private static final class Counting extends MethodVisitor {
        private int line;

        Counting(MethodVisitor next) {
            super(Opcodes.ASM7, next);
        }

        private void addCount() {
            super.visitIntInsn(Opcodes.SIPUSH, line % PLACES);
            super.visitMethodInsn(Opcodes.INVOKESTATIC, "sharkfuzz/Meter", "count", "(I)V", false);
        }

        @Override
        public void visitLineNumber(int number, Label start) {
            line = number;
            super.visitLineNumber(number, start);
        }

        @Override
        public void visitJumpInsn(int opcode, Label label) {
            addCount();
            super.visitJumpInsn(opcode, label);
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN)
                addCount();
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
