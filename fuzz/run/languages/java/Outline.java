import com.sun.source.tree.*;
import com.sun.source.util.*;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.parser.*;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import javax.tools.*;

/** Outlines a Java source, with javac's parser: see mutation/outline.h. */
public final class Outline extends TreePathScanner<Void, Integer> {
    private final StringBuilder out = new StringBuilder();
    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final Types types;
    private final int[] byteOffsets;

    private Outline(String text, CompilationUnitTree unit, SourcePositions positions) {
        this.unit = unit;
        this.positions = positions;
        types = new Types(unit, positions);
        byteOffsets = new int[text.length() + 1];
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            byteOffsets[i + 1] = byteOffsets[i] + (c < 0x80                                ? 1
                                                   : c < 0x800 || Character.isSurrogate(c) ? 2
                                                                                           : 3);
        }
    }

    private int start(Tree tree) {
        return byteOffsets[(int)Math.max(positions.getStartPosition(unit, tree), 0)];
    }

    private int end(Tree tree) {
        return byteOffsets[(int)Math.max(positions.getEndPosition(unit, tree), 0)];
    }

    private void print(Object... words) {
        for (int i = 0; i < words.length; i++)
            out.append(words[i]).append(i + 1 < words.length ? ' ' : '\n');
    }

    private static String kindOf(Tree tree) {
        switch (tree.getKind()) {
        case METHOD:
            return "function";
        case BLOCK:
            return "block";
        case IF:
            return "if";
        case FOR_LOOP:
        case ENHANCED_FOR_LOOP:
        case WHILE_LOOP:
        case DO_WHILE_LOOP:
            return "loop";
        case VARIABLE:
            return "declaration";
        case EXPRESSION_STATEMENT:
        case EMPTY_STATEMENT:
            return "simple";
        case BREAK:
        case CONTINUE:
        case RETURN:
            return "jump";
        case IDENTIFIER:
            return "name";
        case MEMBER_SELECT:
            return "field";
        case METHOD_INVOCATION:
        case NEW_CLASS:
            return "call";
        case ARRAY_ACCESS:
            return "index";
        case NEW_ARRAY:
            return ((NewArrayTree)tree).getInitializers() != null ? "list" : "expression";
        default:
            break;
        }
        if (tree instanceof AssignmentTree || tree instanceof CompoundAssignmentTree)
            return "assign";
        if (tree instanceof BinaryTree)
            return "binary";
        if (tree instanceof UnaryTree)
            return "unary";
        return tree instanceof LiteralTree ? "literal"
        : tree instanceof ExpressionTree   ? "expression"
                                           : "other";
    }

    /** A constructor must call its parent first, and assign each final field for certain. */
    private boolean isInStrictConstructor() {
        for (TreePath path = getCurrentPath(); path != null; path = path.getParentPath()) {
            if (!(path.getLeaf() instanceof MethodTree) ||
                ((MethodTree)path.getLeaf()).getReturnType() != null)
                continue;
            String body = path.getLeaf().toString();
            return body.contains("this(") || body.contains("super(") ||
                ((ClassTree)path.getParentPath().getLeaf())
                    .getMembers()
                    .stream()
                    .anyMatch(member
                              -> member instanceof VariableTree &&
                                     ((VariableTree)member).getInitializer() == null &&
                                     ((VariableTree)member)
                                         .getModifiers()
                                         .getFlags()
                                         .contains(Modifier.FINAL));
        }
        return false;
    }

    private String roleOf(Tree tree, TreePath above) {
        Tree parent = above.getLeaf();
        if (tree instanceof StatementTree) {
            boolean isInHead =
                parent instanceof ForLoopTree && ((ForLoopTree)parent).getStatement() != tree;
            boolean canSwitch =
                !isInHead &&
                !(tree instanceof VariableTree || tree instanceof ClassTree ||
                  parent instanceof LabeledStatementTree || parent instanceof LambdaExpressionTree);
            return canSwitch && !isInStrictConstructor() ? "statement" : "none";
        }
        Tree.Kind outer =
            parent instanceof ParenthesizedTree ? above.getParentPath().getLeaf().getKind() : null;
        if (parent instanceof ForLoopTree || outer == Tree.Kind.IF ||
            outer == Tree.Kind.WHILE_LOOP || outer == Tree.Kind.DO_WHILE_LOOP)
            return "condition";
        boolean isBraces = tree instanceof NewArrayTree && ((NewArrayTree)tree).getType() == null;
        if (parent instanceof VariableTree && ((VariableTree)parent).getType() == null &&
            types.castFor(tree, above).isEmpty())
            return "none"; // with `var`, a variant would change its type
        return (parent instanceof VariableTree || parent instanceof NewArrayTree) && !isBraces
            ? "value"
            : "none";
    }

    private static boolean isType(Tree tree, Tree parent) {
        return tree instanceof PrimitiveTypeTree || tree instanceof ArrayTypeTree ||
            tree instanceof ParameterizedTypeTree ||
            (parent instanceof InstanceOfTree && ((InstanceOfTree)parent).getType() == tree) ||
            (parent instanceof TypeCastTree && ((TypeCastTree)parent).getType() == tree);
    }

    @Override
    public Void scan(Tree tree, Integer depth) {
        if (tree == null || tree instanceof ImportTree || tree instanceof ModifiersTree ||
            isType(tree, getCurrentPath().getLeaf()))
            return null;
        String role = roleOf(tree, getCurrentPath());
        // In "int a = 1, b = 2" the variables overlap, and the head of an if is its own.
        boolean isLeftOut = tree instanceof VariableTree ||
                            (tree instanceof ParenthesizedTree &&
                             getCurrentPath().getLeaf() instanceof StatementTree &&
                             kindOf(getCurrentPath().getLeaf()).matches("if|loop") &&
                             !(getCurrentPath().getLeaf() instanceof ForLoopTree));
        if (!isLeftOut)
            print("node", depth, kindOf(tree), role, start(tree), end(tree),
                  types.castFor(tree, getCurrentPath()));
        else if (tree instanceof VariableTree && getCurrentPath().getLeaf() instanceof BlockTree)
            return declare((VariableTree)tree, depth);
        return super.scan(tree, isLeftOut ? depth : depth + 1);
    }

    /** One node for all the variables of a statement. */
    private Void declare(VariableTree variable, int depth) {
        int end = end(variable);
        boolean isFirst = true;
        for (Tree other : ((BlockTree)getCurrentPath().getLeaf()).getStatements())
            if (start(other) == start(variable)) {
                isFirst &= end(other) >= end(variable);
                end = Math.max(end, end(other));
            }
        if (isFirst)
            print("node", depth, "declaration", "none", start(variable), end);
        return super.scan(variable, depth + 1);
    }

    private static String typeName(Object type) {
        return String.valueOf(type)
            .replaceFirst("^(long|short|byte|char)\\b", "int")
            .replaceFirst("^boolean", "bool");
    }

    @Override
    public Void visitVariable(VariableTree variable, Integer depth) {
        Tree owner = getCurrentPath().getParentPath().getLeaf();
        boolean isMember = owner instanceof ClassTree;
        boolean isField = isMember && !variable.getModifiers().getFlags().contains(Modifier.STATIC);
        String type = typeName(types.of(variable));
        print("symbol", isField ? "f" : "v", start(variable),
              isMember ? start(owner) : end(variable), end(owner), variable.getName(), type);
        // Once a statement can be switched off, javac cannot prove that a local is assigned.
        if ((owner instanceof BlockTree || owner instanceof ForLoopTree ||
             owner instanceof CaseTree) &&
            variable.getInitializer() == null) {
            print("scaffold", end(variable) - (endsInItsName(variable, owner) ? 0 : 1),
                  type.equals("bool")                ? "= false"
                  : type.matches("int|double|float") ? "= 0"
                                                     : "= null");
            if (variable.getModifiers().getFlags().contains(Modifier.FINAL)) {
                print("scaffold", start(variable.getModifiers()), "/*");
                print("scaffold", end(variable.getModifiers()), "*/");
            }
        }
        return scan(variable.getInitializer(), depth);
    }

    /** Any other declaration takes in the comma or the semicolon that follows it. */
    private static boolean endsInItsName(VariableTree variable, Tree owner) {
        if (!(owner instanceof ForLoopTree))
            return false;
        var declared = ((ForLoopTree)owner).getInitializer();
        return declared.get(declared.size() - 1) == variable;
    }

    /** Nor can javac then prove that a body returns. */
    private void assureReturn(Tree body) {
        print("scaffold", start(body), "{ if (true)");
        print("scaffold", end(body), "throw new Error(); }");
    }

    @Override
    public Void visitReturn(ReturnTree statement, Integer depth) {
        TreePath path = getCurrentPath();
        while (path != null && !(path.getLeaf() instanceof MethodTree) &&
               !(path.getLeaf() instanceof LambdaExpressionTree))
            path = path.getParentPath();
        if (path != null && path.getLeaf() instanceof LambdaExpressionTree &&
            statement.getExpression() != null)
            assureReturn(((LambdaExpressionTree)path.getLeaf()).getBody());
        return super.visitReturn(statement, depth);
    }

    @Override
    public Void visitMethod(MethodTree method, Integer depth) {
        Tree owner = getCurrentPath().getParentPath().getLeaf();
        StringBuilder type = new StringBuilder(typeName(method.getReturnType()));
        for (VariableTree parameter : method.getParameters())
            type.append(',').append(typeName(parameter.getType()));
        if (method.getReturnType() != null && method.getBody() != null) {
            print("symbol", "c", start(method), start(owner), end(owner), method.getName(), type);
            if (!typeName(method.getReturnType()).equals("void"))
                assureReturn(method.getBody());
        }
        scan(method.getParameters(), depth);
        return scan(method.getBody(), depth);
    }

    @Override
    public Void visitNewArray(NewArrayTree array, Integer depth) {
        scan(array.getDimensions(), depth);
        return scan(array.getInitializers(), depth);
    }

    private void printTokens(Scanner scanner) {
        for (scanner.nextToken(); scanner.token().kind != Tokens.TokenKind.EOF; scanner.nextToken())
            print("token", byteOffsets[scanner.token().pos], byteOffsets[scanner.token().endPos]);
    }

    private static JavacTask taskFor(String text, DiagnosticCollector<JavaFileObject> errors) {
        JavaFileObject file = new SimpleJavaFileObject(URI.create("string:///Main.java"),
                                                       JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoresErrors) {
                return text;
            }
        };
        return (JavacTask)ToolProvider.getSystemJavaCompiler().getTask(
            null, null, errors, List.of("-proc:none", "-nowarn"), null, List.of(file));
    }

    static void printOf(String text) throws IOException {
        DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
        JavacTask task = taskFor(text, errors);
        CompilationUnitTree unit = task.parse().iterator().next();
        Outline outline = new Outline(text, unit, Trees.instance(task).getSourcePositions());
        if (Pattern.compile("\\bvar\\s").matcher(text).find())
            outline.types.infer(taskFor(text, new DiagnosticCollector<>()));
        outline.scan(new TreePath(unit), 1);
        outline.printTokens(
            ScannerFactory.instance(((BasicJavacTask)task).getContext()).newScanner(text, false));
        if (errors.getDiagnostics().stream().noneMatch(
                error -> error.getKind() == Diagnostic.Kind.ERROR))
            System.out.print(outline.out);
    }
}
