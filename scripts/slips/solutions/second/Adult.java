import java.io.*;
import java.util.*;

public class Adult {
    static int N, M, K;
    static int[][] grid, mark, age;
    static int[] face;
    static int[][][] prefer;
    static int[] dx = {-1, 1, 0, 0};
    static int[] dy = {0, 0, -1, 1};
    static StreamTokenizer in = new StreamTokenizer(new InputStreamReader(System.in));

    static int read() throws IOException {
        in.nextToken();
        return (int)in.nval;
    }

    static void spray() {
        for (int x = 0; x < N; x++) {
            for (int y = 0; y < N; y++) {
                if (grid[x][y] != 0) {
                    mark[x][y] = grid[x][y];
                    age[x][y] = K;
                } else if (age[x][y] > 0) {
                    age[x][y]--;
                    if (age[x][y] == 0)
                        mark[x][y] = 0;
                }
            }
        }
    }

    static int direction(int x, int y, int id, int want) {
        for (int d : prefer[id][face[id]]) {
            int nx = x + dx[d], ny = y + dy[d];
            if (nx >= 0 && ny >= 0 && nx < N && ny < N && mark[nx][ny] == want)
                return d;
        }
        return -1;
    }

    static int step() {
        int[][] fresh = new int[N][N];
        int count = 0;
        for (int x = 0; x < N; x++) {
            for (int y = 0; y < N; y++) {
                int id = grid[x][y];
                if (id == 0)
                    continue;
                int d = direction(x, y, id, 0);
                if (d == -1)
                    d = direction(x, y, id, id);
                face[id] = d;
                int nx = x + dx[d], ny = y + dy[d];
                if (fresh[nx][ny] == 0) {
                    fresh[nx][ny] = id;
                    count++;
                } else if (id < fresh[nx][ny]) {
                    fresh[nx][ny] = id;
                }
            }
        }
        grid = fresh;
        return count;
    }

    public static void main(String[] args) throws IOException {
        N = read();
        M = read();
        K = read();
        grid = new int[N][N];
        mark = new int[N][N];
        age = new int[N][N];
        face = new int[M + 1];
        prefer = new int[M + 1][4][4];
        for (int x = 0; x < N; x++)
            for (int y = 0; y < N; y++)
                grid[x][y] = read();
        for (int i = 1; i <= M; i++)
            face[i] = read() - 1;
        for (int i = 1; i <= M; i++)
            for (int a = 0; a < 4; a++)
                for (int b = 0; b < 4; b++)
                    prefer[i][a][b] = read() - 1;
        int result = -1;
        for (int time = 1; time <= 1000; time++) {
            spray();
            if (step() == 1) {
                result = time;
                break;
            }
        }
        System.out.println(result);
    }
}
