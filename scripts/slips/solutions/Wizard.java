import java.io.*;
import java.util.*;

public class Wizard {
    static int[] fx = {0, -1, -1, -1, 0, 1, 1, 1};
    static int[] fy = {-1, -1, 0, 1, 1, 1, 0, -1};
    static int[] dx = {-1, 0, 1, 0};
    static int[] dy = {0, -1, 0, 1};
    static int[][][] map = new int[4][4][8];
    static int[][] smell = new int[4][4];
    static int sx, sy;

    static boolean out(int x, int y) {
        return x < 0 || y < 0 || x > 3 || y > 3;
    }

    static int[][][] swim() {
        int[][][] next = new int[4][4][8];
        for (int x = 0; x < 4; x++) {
            for (int y = 0; y < 4; y++) {
                for (int d = 0; d < 8; d++) {
                    boolean moved = false;
                    int nd = d;
                    for (int t = 0; t < 8 && !moved; t++) {
                        int nx = x + fx[nd], ny = y + fy[nd];
                        if (!out(nx, ny) && smell[nx][ny] == 0 && (nx != sx || ny != sy)) {
                            next[nx][ny][nd] += map[x][y][d];
                            moved = true;
                        }
                        nd = (nd + 7) % 8;
                    }
                    if (!moved)
                        next[x][y][d] += map[x][y][d];
                }
            }
        }
        return next;
    }

    static int score(int[][][] board, int[] route) {
        boolean[][] seen = new boolean[4][4];
        int x = sx, y = sy, sum = 0;
        for (int d : route) {
            x += dx[d];
            y += dy[d];
            if (out(x, y))
                return -1;
            if (!seen[x][y])
                sum += Arrays.stream(board[x][y]).sum();
            seen[x][y] = true;
        }
        return sum;
    }

    static void hunt(int[][][] board) {
        int max = -1;
        int[] best = null;
        for (int a = 0; a < 4; a++)
            for (int b = 0; b < 4; b++)
                for (int c = 0; c < 4; c++) {
                    int[] route = {a, b, c};
                    int got = score(board, route);
                    if (got > max) {
                        max = got;
                        best = route;
                    }
                }
        for (int d : best) {
            sx += dx[d];
            sy += dy[d];
            for (int k = 0; k < 8; k++) {
                if (board[sx][sy][k] > 0)
                    smell[sx][sy] = 3;
                board[sx][sy][k] = 0;
            }
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        int m = Integer.parseInt(st.nextToken());
        int s = Integer.parseInt(st.nextToken());
        for (int i = 0; i < m; i++) {
            st = new StringTokenizer(br.readLine());
            int x = Integer.parseInt(st.nextToken()) - 1;
            int y = Integer.parseInt(st.nextToken()) - 1;
            int d = Integer.parseInt(st.nextToken()) - 1;
            map[x][y][d]++;
        }
        st = new StringTokenizer(br.readLine());
        sx = Integer.parseInt(st.nextToken()) - 1;
        sy = Integer.parseInt(st.nextToken()) - 1;
        int total = 0;
        for (int round = 0; round < s; round++) {
            int[][][] next = swim();
            hunt(next);
            total = 0;
            for (int x = 0; x < 4; x++) {
                for (int y = 0; y < 4; y++) {
                    smell[x][y] = Math.max(smell[x][y] - 1, 0);
                    for (int d = 0; d < 8; d++) {
                        map[x][y][d] += next[x][y][d];
                        total += map[x][y][d];
                    }
                }
            }
        }
        System.out.println(total);
    }
}
