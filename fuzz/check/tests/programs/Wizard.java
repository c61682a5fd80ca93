import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;

// A right wizard-shark solution. It needs the judge's exact layout, and fresh static fields.
public class Wizard {
    static final int[] ROW = {0, -1, -1, -1, 0, 1, 1, 1}, COLUMN = {-1, -1, 0, 1, 1, 1, 0, -1};
    static final int[] ORDER = {2, 0, 6, 4};
    static int[] fish = new int[128], smell = new int[16];
    static int shark;

    static int beside(int cell, int direction) {
        int row = cell / 4 + ROW[direction], column = cell % 4 + COLUMN[direction];
        return cell < 0 || row < 0 || row > 3 || column < 0 || column > 3 ? -1 : row * 4 + column;
    }

    static int swim(int group, int round) {
        for (int turns = 0; turns < 8; turns++) {
            int direction = (group + 8 - turns) % 8, to = beside(group / 8, direction);
            if (to >= 0 && to != shark && smell[to] < round)
                return to * 8 + direction;
        }
        return group;
    }

    static int play(int round) {
        int[] moved = new int[128], inCell = new int[16], path = null;
        for (int group = 0; group < 128; group++) {
            int to = fish[group] > 0 ? swim(group, round) : 0;
            moved[to] += fish[group];
            inCell[to / 8] += fish[group];
        }
        int best = -1, survivors = 0;
        for (int number = 0; number < 64; number++) {
            int a = beside(shark, ORDER[number / 16]), b = beside(a, ORDER[number / 4 % 4]);
            int c = beside(b, ORDER[number % 4]);
            int caught = c < 0 ? -1 : inCell[a] + inCell[b] + (c == a ? 0 : inCell[c]);
            if (caught > best) {
                best = caught;
                path = new int[] {a, b, c};
            }
        }
        shark = path[2];
        for (int group = 0; group < 128; group++) {
            int cell = group / 8;
            if (cell != path[0] && cell != path[1] && cell != path[2]) {
                fish[group] += moved[group];
                survivors += moved[group];
            } else if (moved[group] > 0) {
                smell[cell] = round + 2;
            }
        }
        return survivors;
    }

    static int[] numbers(BufferedReader in) throws Exception {
        String[] words = in.readLine().split(" ", -1);
        int[] numbers = new int[words.length];
        for (int i = 0; i < words.length; i++)
            numbers[i] = Integer.parseInt(words[i]);
        return numbers;
    }

    public static void main(String[] arguments) throws Exception {
        // BEFORE
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int[] sizes = numbers(in);
        int answer = sizes[0], rounds = sizes[1];
        for (int i = 0; i < sizes[0]; i++) {
            int[] line = numbers(in);
            fish[(line[0] * 4 + line[1] - 5) * 8 + line[2] - 1]++;
        }
        int[] line = numbers(in);
        shark = line[0] * 4 + line[1] - 5;
        in.close();
        for (int round = 1; round <= rounds; round++)
            answer += play(round);
        // AFTER
        try (PrintWriter out = new PrintWriter(System.out)) {
            out.println(answer);
        }
    }
}
