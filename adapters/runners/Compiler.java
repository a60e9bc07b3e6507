package llk;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles FILE, and the neighbours that it uses, into FOLDER/classes, and lists the file's own
 * classes in FOLDER/names. Unlike javac, it takes a BOM, a class with another name than its file,
 * and the files of any packages in one folder. It leaves module-info.java out.
 */
final class Compiler {
    private Compiler() {}

    private static final class Source extends SimpleJavaFileObject {
        private final String text;
        private final String packageName;
        private final String className;

        Source(Path file) throws IOException {
            super(file.toUri(), Kind.SOURCE);
            byte[] bytes = Files.readAllBytes(file);
            text = new String(bytes, StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
            Matcher line = Pattern.compile("(?m)^\\s*package\\s+([\\w.]+)\\s*;").matcher(text);
            packageName = line.find() ? line.group(1) : "";
            String stem = file.getFileName().toString().replaceFirst("\\.java$", "");
            className = packageName.isEmpty() ? stem : packageName + "." + stem;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        @Override
        public boolean isNameCompatible(String name, Kind wanted) {
            return !name.endsWith("-info");
        }
    }

    /** The file's folder and, if that is where its package belongs, the root of the packages. */
    private static List<File> sourceFolders(Path file, Source source) {
        Path folder = file.getParent();
        List<File> folders = new ArrayList<>(List.of(folder.toFile()));
        if (!source.packageName.isEmpty() && folder.endsWith(source.packageName.replace('.', '/'))) {
            for (int i = source.packageName.split("\\.").length; i > 0; i--) folder = folder.getParent();
            folders.add(folder.toFile());
        }
        return folders;
    }

    private static List<Source> neighbours(Path file) throws IOException {
        List<Source> found = new ArrayList<>();
        for (File other : file.getParent().toFile().listFiles((folder, name) -> name.matches("[^-]*\\.java"))) {
            if (other.isFile() && other.canRead()) found.add(new Source(other.toPath()));
        }
        return found;
    }

    public static void main(String[] arguments) throws IOException {
        Path file = Path.of(arguments[0]).toAbsolutePath().normalize();
        Path classes = Files.createDirectories(Path.of(arguments[1], "classes"));
        Source source = new Source(file);
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files =
                compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        files.setLocation(StandardLocation.CLASS_OUTPUT, List.of(classes.toFile()));
        files.setLocation(StandardLocation.SOURCE_PATH, sourceFolders(file, source));

        List<String> names = new ArrayList<>();
        List<Source> neighbours = neighbours(file);
        JavaFileManager listing = new ForwardingJavaFileManager<>(files) {
            @Override
            public Iterable<JavaFileObject> list(
                    Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
                    throws IOException {
                List<JavaFileObject> found = new ArrayList<>();
                for (Source neighbour : neighbours) {
                    boolean isWanted = location == StandardLocation.SOURCE_PATH;
                    if (isWanted && neighbour.packageName.equals(name)) found.add(neighbour);
                }
                for (JavaFileObject other : super.list(location, name, kinds, recurse)) {
                    boolean isNeighbour = location == StandardLocation.SOURCE_PATH
                            && Path.of(other.toUri()).getParent().equals(file.getParent());
                    if (!isNeighbour) found.add(other);
                }
                return found;
            }

            @Override
            public String inferBinaryName(Location location, JavaFileObject of) {
                return of instanceof Source ? ((Source) of).className : super.inferBinaryName(location, of);
            }

            @Override
            public JavaFileObject getJavaFileForInput(Location location, String name, JavaFileObject.Kind kind)
                    throws IOException {
                return name.equals("module-info") && !location.getName().contains("MODULE")
                        ? null : super.getJavaFileForInput(location, name, kind);
            }

            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject from)
                    throws IOException {
                if (from == source) names.add(name);
                return super.getJavaFileForOutput(location, name, kind, from);
            }
        };
        List<String> options = List.of("-g", "-nowarn", "-proc:none", "-implicit:class", "-Xprefer:source");
        if (!compiler.getTask(null, listing, null, options, null, List.of(source)).call()) {
            System.exit(1);
        }
        Files.write(classes.resolveSibling("names"), names);
    }
}
