import java.util.*;

public class Wizard {
    static class Fish {
        int r, c, d;

        Fish(int r, int c, int d) {
            this.r = r;
            this.c = c;
            this.d = d;
        }
    }

    static int[] dr = {0, -1, -1, -1, 0, 1, 1, 1};
    static int[] dc = {-1, -1, 0, 1, 1, 1, 0, -1};
    static int[] order = {2, 0, 6, 4};
    static int[][] stink = new int[5][5];
    static int[][] amount;
    static int sharkR, sharkC, top;
    static int[] trail = new int[3], bestTrail;

    static boolean valid(int r, int c) {
        return r > 0 && c > 0 && r < 5 && c < 5;
    }

    static Fish moved(Fish f) {
        int d = f.d;
        for (int i = 0; i < 8; i++) {
            int r = f.r + dr[d];
            int c = f.c + dc[d];
            if (valid(r, c) && stink[r][c] == 0 && !(r == sharkR && c == sharkC))
                return new Fish(r, c, d);
            d--;
            if (d < 0)
                d = 7;
        }
        return f;
    }

    static void explore(int r, int c, int step, int sum) {
        if (step == 3) {
            if (sum > top) {
                top = sum;
                bestTrail = trail.clone();
            }
            return;
        }
        for (int d : order) {
            int nr = r + dr[d];
            int nc = c + dc[d];
            if (!valid(nr, nc))
                continue;
            int here = amount[nr][nc];
            amount[nr][nc] = 0;
            trail[step] = d;
            explore(nr, nc, step + 1, sum + here);
            amount[nr][nc] = here;
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int m = sc.nextInt();
        int s = sc.nextInt();
        List<Fish> all = new ArrayList<>();
        for (int i = 0; i < m; i++)
            all.add(new Fish(sc.nextInt(), sc.nextInt(), sc.nextInt() - 1));
        sharkR = sc.nextInt();
        sharkC = sc.nextInt();
        while (s-- > 0) {
            List<Fish> next = new ArrayList<>();
            amount = new int[5][5];
            for (Fish f : all) {
                Fish g = moved(f);
                next.add(g);
                amount[g.r][g.c]++;
            }
            for (int r = 1; r <= 4; r++)
                for (int c = 1; c <= 4; c++)
                    if (stink[r][c] > 0)
                        stink[r][c]--;
            top = -1;
            explore(sharkR, sharkC, 0, 0);
            for (int d : bestTrail) {
                sharkR += dr[d];
                sharkC += dc[d];
                if (amount[sharkR][sharkC] > 0) {
                    stink[sharkR][sharkC] = 2;
                    amount[sharkR][sharkC] = 0;
                }
            }
            for (Fish g : next)
                if (amount[g.r][g.c] > 0)
                    all.add(g);
        }
        System.out.println(all.size());
    }
}
