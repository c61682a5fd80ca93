import java.util.*;

public class Adult {
    static class Shark {
        int id, r, c, dir;
        int[][] rank = new int[5][4];
    }

    static final int[] DR = {0, -1, 1, 0, 0};
    static final int[] DC = {0, 0, 0, -1, 1};
    static int n, k;
    static int[][] owner, timer;

    static int find(Shark s, boolean wantsEmpty) {
        for (int i = 0; i < 4; i++) {
            int d = s.rank[s.dir][i];
            int r = s.r + DR[d];
            int c = s.c + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= n)
                continue;
            if (wantsEmpty && timer[r][c] == 0)
                return d;
            if (!wantsEmpty && owner[r][c] == s.id)
                return d;
        }
        return 0;
    }

    static List<Shark> advance(List<Shark> sharks) {
        List<Shark> survivors = new ArrayList<>();
        boolean[][] used = new boolean[n][n];
        for (Shark s : sharks) {
            int d = find(s, true);
            if (d == 0)
                d = find(s, false);
            s.r += DR[d];
            s.c += DC[d];
            s.dir = d;
            if (!used[s.r][s.c])
                survivors.add(s);
            used[s.r][s.c] = true;
        }
        return survivors;
    }

    static void refresh(List<Shark> sharks) {
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (timer[r][c] > 0)
                    timer[r][c]--;
        for (Shark s : sharks) {
            owner[s.r][s.c] = s.id;
            timer[s.r][s.c] = k;
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        int m = in.nextInt();
        k = in.nextInt();
        owner = new int[n][n];
        timer = new int[n][n];
        List<Shark> sharks = new ArrayList<>();
        for (int i = 0; i < m; i++)
            sharks.add(new Shark());
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                int id = in.nextInt();
                if (id == 0)
                    continue;
                Shark s = sharks.get(id - 1);
                s.id = id;
                s.r = r;
                s.c = c;
            }
        }
        for (Shark s : sharks)
            s.dir = in.nextInt();
        for (Shark s : sharks)
            for (int d = 1; d <= 4; d++)
                for (int i = 0; i < 4; i++)
                    s.rank[d][i] = in.nextInt();
        int seconds = 0;
        while (sharks.size() > 1 && seconds <= 1000) {
            refresh(sharks);
            sharks = advance(sharks);
            seconds++;
        }
        System.out.println(seconds > 1000 ? -1 : seconds);
    }
}
