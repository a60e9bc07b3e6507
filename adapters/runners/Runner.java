package llk;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Runs the classes that Compiler left in FOLDER over the line protocol of docs/protocol.md.
 * Requests come on descriptor 3, and replies go to descriptor 4. runner.c describes `resume`.
 */
final class Runner {
    private static MethodHandle foundLinked;
    private static MethodHandle load;
    private static int[][] board;
    private static int[][] rows;
    private static int[][] clean;

    private Runner() {}

    /** A handle in a static final field is a constant, so the call through it can be inlined. */
    private static final class Timed {
        private static final MethodHandle LINKED = foundLinked;

        static void askAll(int[][] cells, int[] numbers, boolean[] answers) throws Throwable {
            for (int i = 0, at = 1; i < answers.length; i++, at += 4) {
                answers[i] = (boolean) LINKED.invokeExact(
                        cells, numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]);
            }
        }
    }

    /** The class's static method of this name and these parameters, or null. */
    private static MethodHandle find(Class<?> home, String name, MethodType type)
            throws IllegalAccessException {
        try {
            Method method = home.getDeclaredMethod(name, type.parameterArray());
            if (!Modifier.isStatic(method.getModifiers())) return null;
            method.setAccessible(true);
            return MethodHandles.lookup().unreflect(method).asType(type);
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }

    private static boolean findFunctions(Path folder)
            throws IOException, ReflectiveOperationException {
        MethodType linkedType = MethodType.methodType(
                boolean.class, int[][].class, int.class, int.class, int.class, int.class);
        for (String name : Files.readAllLines(folder.resolve("names"))) {
            Class<?> home = Class.forName(name, false, Runner.class.getClassLoader());
            foundLinked = find(home, "linked", linkedType);
            if (foundLinked == null) continue;
            load = find(home, "load", MethodType.methodType(void.class, int[][].class));
            Class.forName(name); // Runs its static initialisers.
            return true;
        }
        return false;
    }

    private static String show(int[] numbers) throws Throwable {
        int cols = numbers[1];
        board = new int[numbers[0]][];
        Arrays.setAll(board, row -> Arrays.copyOfRange(numbers, 2 + row * cols, 2 + (row + 1) * cols));
        if (load != null) load.invokeExact(board);
        rows = board.clone();
        clean = new int[board.length][];
        Arrays.setAll(clean, row -> board[row].clone());
        return "ok";
    }

    private static String ask(int[] numbers) throws Throwable {
        boolean[] answers = new boolean[numbers[0]];
        long start = System.nanoTime();
        Timed.askAll(board, numbers, answers);
        long took = System.nanoTime() - start;
        StringBuilder line = new StringBuilder().append(took);
        for (boolean answer : answers) line.append(answer ? " 1" : " 0");
        if (!Arrays.equals(board, rows) || !Arrays.deepEquals(board, clean)) {
            // The same rows, with the same cells, since `load` may have kept them.
            for (int row = 0; row < board.length; row++) {
                board[row] = rows[row];
                System.arraycopy(clean[row], 0, board[row], 0, clean[row].length);
            }
            line.append(" changed");
        }
        return line.toString();
    }

    /** One line: the exception, and the last place in the user's code that it passed. */
    private static String describe(Throwable error) {
        if (error instanceof ExceptionInInitializerError && error.getCause() != null) {
            return describe(error.getCause());
        }
        String text = error.toString().replaceAll("\\s+", " ");
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getModuleName() == null && !frame.getClassName().startsWith("llk.Runner")) {
                return text + " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
            }
        }
        return text;
    }

    private static void reply(OutputStream replies, String line) throws IOException {
        replies.write(line.concat("\n").getBytes(StandardCharsets.UTF_8));
    }

    private static void serve(Path folder, BufferedReader requests, OutputStream replies)
            throws Throwable {
        if (!findFunctions(folder)) {
            reply(replies, "error it must define public static boolean"
                    + " linked(int[][] board, int r1, int c1, int r2, int c2)");
            return;
        }
        reply(replies, "ready");
        for (String line; (line = requests.readLine()) != null; ) {
            String[] words = line.split(" ");
            int[] numbers = new int[words.length - 1];
            for (int i = 0; i < numbers.length; i++) numbers[i] = Integer.parseInt(words[i + 1]);
            try {
                reply(replies, words[0].equals("board") ? show(numbers) : ask(numbers));
            } catch (Throwable error) {
                reply(replies, "error " + describe(error));
                if (requests.lines().anyMatch("resume"::equals)) reply(replies, "ok");
            }
        }
    }

    public static void main(String[] arguments) throws IOException {
        try (OutputStream replies = new FileOutputStream("/dev/fd/4");
                BufferedReader requests = new BufferedReader(new FileReader("/dev/fd/3"))) {
            try {
                serve(Path.of(arguments[0]), requests, replies);
            } catch (Throwable error) {
                reply(replies, "error " + describe(error));
            }
        }
        System.exit(0); // The user's threads would keep it alive.
    }
}
