import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.tools.*;

/** Prints every use that javac finds of a tree's types, fields and methods: java References.java ROOT [CLASSPATH] > truth.tsv. */
public class References extends TreePathScanner<Void, Void> {
  private final PrintStream out = new PrintStream(new BufferedOutputStream(System.out), false, StandardCharsets.UTF_8);
  private final Map<CompilationUnitTree, String> texts = new HashMap<>();
  private final Map<Element, String> declarations = new HashMap<>();
  private Path root;
  private Trees trees;

  public static void main(String[] args) throws IOException {
    var scanner = new References();
    scanner.root = Path.of(args[0]).toRealPath();
    var compiler = ToolProvider.getSystemJavaCompiler();
    var manager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    try (var paths = Files.walk(scanner.root)) {
      var sources = manager.getJavaFileObjectsFromPaths(paths.filter(p -> p.toString().matches(".*(?<!module-info)\\.java")).sorted().toList());
      var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-cp", args.length > 1 ? args[1] : "");
      var task = (JavacTask) compiler.getTask(null, manager, ignored -> {}, options, null, sources);
      var units = task.parse();
      task.analyze();
      scanner.trees = Trees.instance(task);
      for (var unit : units) {
        scanner.texts.put(unit, unit.getSourceFile().getCharContent(true).toString());
      }
      units.forEach(unit -> scanner.scan(unit, null));
    }
    scanner.out.flush();
  }

  @Override
  public Void visitIdentifier(IdentifierTree tree, Void unused) {
    report(tree.getName().toString());
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
    report(tree.getIdentifier().toString());
    return super.visitMemberSelect(tree, unused);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
    report(tree.getName().toString());
    return super.visitMemberReference(tree, unused);
  }

  private void report(String name) {
    var unit = getCurrentPath().getCompilationUnit();
    int end = (int) trees.getSourcePositions().getEndPosition(unit, getCurrentPath().getLeaf());
    if (!texts.get(unit).startsWith(name, end - name.length())) {
      return; // written by the compiler
    }
    Element element = trees.getElement(getCurrentPath());
    String at = element == null || element.asType().getKind() == TypeKind.ERROR ? "?" : declarations.computeIfAbsent(element, this::declaration);
    if (!at.isEmpty()) {
      out.println(name + "\t" + at + "\t" + place(unit, end - 1));
    }
  }

  /** Is empty for a local, and for what the tree does not declare. */
  private String declaration(Element element) {
    ElementKind kind = element.getKind();
    TreePath path = kind.isClass() || kind.isInterface() || kind.isField() || kind == ElementKind.METHOD ? trees.getPath(element) : null;
    if (path == null) {
      return "";
    }
    Tree before = path.getLeaf() instanceof MethodTree method ? method.getReturnType()
        : path.getLeaf() instanceof ClassTree type ? type.getModifiers() : ((VariableTree) path.getLeaf()).getType();
    var unit = path.getCompilationUnit();
    var positions = trees.getSourcePositions();
    long from = Math.max(positions.getStartPosition(unit, path.getLeaf()), kind == ElementKind.ENUM_CONSTANT ? 0 : positions.getEndPosition(unit, before));
    Matcher name = Pattern.compile("\\b" + Pattern.quote(element.getSimpleName().toString()) + "\\b").matcher(texts.get(unit));
    return from >= 0 && name.find((int) from) ? place(unit, name.start()) : "";
  }

  private String place(CompilationUnitTree unit, long offset) {
    return root.relativize(Path.of(unit.getSourceFile().toUri())).toString().replace('\\', '/') + ":" + unit.getLineMap().getLineNumber(offset);
  }
}
