import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import javax.lang.model.element.Element;

/** The types that an outline needs: of variables, and of the values that go into them. */
final class Types {
    /** A cast to any other could change what a generic value is inferred to be. */
    private static final String CASTABLE =
        "(boolean|byte|short|char|int|long|float|double|String)(\\[\\])*";

    private final Map<String, String> inferred = new HashMap<>();
    private final CompilationUnitTree unit;
    private final SourcePositions positions;

    Types(CompilationUnitTree unit, SourcePositions positions) {
        this.unit = unit;
        this.positions = positions;
    }

    /** Learns what each `var` stands for. That changes a tree, so it takes a task of its own. */
    void infer(JavacTask task) throws IOException {
        CompilationUnitTree analyzed = task.parse().iterator().next();
        Trees trees = Trees.instance(task);
        task.analyze();
        new TreePathScanner<Void, Void>() {
            @Override
            public Void visitVariable(VariableTree variable, Void nothing) {
                Element element = trees.getElement(getCurrentPath());
                if (element != null)
                    inferred.put(key(trees.getSourcePositions(), analyzed, variable),
                                 element.asType().toString().replaceAll("\\bjava\\.\\w+\\.", ""));
                return super.visitVariable(variable, nothing);
            }
        }.scan(analyzed, null);
    }

    private static String key(SourcePositions positions, CompilationUnitTree unit,
                              VariableTree variable) {
        return variable.getName() + " " + positions.getEndPosition(unit, variable);
    }

    String of(VariableTree variable) {
        return variable.getType() != null
            ? variable.getType().toString()
            : inferred.getOrDefault(key(positions, unit, variable), "null");
    }

    /** What a first value, a size or an entry of an array must be. Empty for anything else. */
    private String wanted(Tree value, TreePath above) {
        if (above.getLeaf() instanceof VariableTree)
            return of((VariableTree)above.getLeaf());
        if (!(above.getLeaf() instanceof NewArrayTree))
            return "";
        NewArrayTree array = (NewArrayTree)above.getLeaf();
        return array.getDimensions().contains(value) ? "int"
        : array.getType() != null
            ? array.getType().toString()
            : wanted(array, above.getParentPath()).replaceFirst("\\[\\]$", "");
    }

    /** The type that all forms of the value can be cast to, or else nothing. */
    String castFor(Tree value, TreePath above) {
        String type = wanted(value, above);
        return type.matches(CASTABLE) ? type : "";
    }
}
