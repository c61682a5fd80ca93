import java.util.*;

public class Adult {
    static class Scent {
        int x, y, id, born;

        Scent(int x, int y, int id, int born) {
            this.x = x;
            this.y = y;
            this.id = id;
            this.born = born;
        }
    }

    static int n, m, k;
    static int[] posX, posY, dir;
    static boolean[] gone;
    static int[][][] rule;
    static Scent[][] latest;
    static Queue<Scent> queue = new ArrayDeque<>();
    static int[] dx = {0, -1, 1, 0, 0}, dy = {0, 0, 0, -1, 1};

    static void spread(int time) {
        for (int id = 1; id <= m; id++) {
            if (gone[id])
                continue;
            Scent scent = new Scent(posX[id], posY[id], id, time);
            latest[scent.x][scent.y] = scent;
            queue.add(scent);
        }
        while (queue.peek().born + k <= time) {
            Scent old = queue.poll();
            if (latest[old.x][old.y] == old)
                latest[old.x][old.y] = null;
        }
    }

    static void move(int id) {
        int free = 0, own = 0;
        for (int i = 3; i >= 0; i--) {
            int d = rule[id][dir[id]][i];
            int nx = posX[id] + dx[d];
            int ny = posY[id] + dy[d];
            if (nx < 0 || nx >= n || ny < 0 || ny >= n)
                continue;
            if (latest[nx][ny] == null)
                free = d;
            else if (latest[nx][ny].id == id)
                own = d;
        }
        dir[id] = free != 0 ? free : own;
        posX[id] += dx[dir[id]];
        posY[id] += dy[dir[id]];
    }

    static boolean onlyFirstLeft() {
        boolean alone = true;
        for (int b = 2; b <= m; b++) {
            for (int a = 1; a < b; a++)
                if (!gone[a] && posX[a] == posX[b] && posY[a] == posY[b])
                    gone[b] = true;
            if (!gone[b])
                alone = false;
        }
        return alone;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        n = sc.nextInt();
        m = sc.nextInt();
        k = sc.nextInt();
        posX = new int[m + 1];
        posY = new int[m + 1];
        dir = new int[m + 1];
        gone = new boolean[m + 1];
        rule = new int[m + 1][5][4];
        latest = new Scent[n][n];
        for (int i = 0; i < n * n; i++) {
            int id = sc.nextInt();
            posX[id] = i / n;
            posY[id] = i % n;
        }
        for (int id = 1; id <= m; id++)
            dir[id] = sc.nextInt();
        for (int id = 1; id <= m; id++)
            for (int d = 1; d <= 4; d++)
                for (int i = 0; i < 4; i++)
                    rule[id][d][i] = sc.nextInt();
        int time = 0;
        do {
            spread(time);
            for (int id = 1; id <= m; id++)
                if (!gone[id])
                    move(id);
            time++;
        } while (time <= 1000 && !onlyFirstLeft());
        System.out.println(time > 1000 ? -1 : time);
    }
}
