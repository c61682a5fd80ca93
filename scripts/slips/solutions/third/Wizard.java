import java.io.*;
import java.util.*;

public class Wizard {
    static final int[] ROW = {0, -1, -1, -1, 0, 1, 1, 1};
    static final int[] COL = {-1, -1, 0, 1, 1, 1, 0, -1};
    static final int[][] WALK = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    static int[][][] fish = new int[4][4][8];
    static int[][] expiry = new int[4][4];
    static int[] picked = new int[3], chosen = new int[3];
    static int sharkRow, sharkCol, record;

    static boolean isOut(int r, int c) {
        return r < 0 || r > 3 || c < 0 || c > 3;
    }

    static int[][][] swim(int turn) {
        int[][][] result = new int[4][4][8];
        for (int r = 0; r < 4; r++)
            for (int c = 0; c < 4; c++)
                for (int d = 0; d < 8; d++) {
                    int toRow = r, toCol = c, toDir = d;
                    for (int k = 8; k > 0; k--) {
                        int nd = (d + k) % 8;
                        int nr = r + ROW[nd], nc = c + COL[nd];
                        if (isOut(nr, nc) || expiry[nr][nc] >= turn)
                            continue;
                        if (nr == sharkRow && nc == sharkCol)
                            continue;
                        toRow = nr;
                        toCol = nc;
                        toDir = nd;
                        break;
                    }
                    result[toRow][toCol][toDir] += fish[r][c][d];
                }
        return result;
    }

    static void permute(int depth, int[][][] sea) {
        if (depth < 3) {
            for (int i = 0; i < 4; i++) {
                picked[depth] = i;
                permute(depth + 1, sea);
            }
            return;
        }
        Set<Integer> seen = new HashSet<>();
        int r = sharkRow, c = sharkCol, count = 0;
        for (int way : picked) {
            r += WALK[way][0];
            c += WALK[way][1];
            if (isOut(r, c))
                return;
            if (seen.add(r * 4 + c))
                for (int amount : sea[r][c])
                    count += amount;
        }
        if (count > record) {
            record = count;
            System.arraycopy(picked, 0, chosen, 0, 3);
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        int m = Integer.parseInt(st.nextToken());
        int s = Integer.parseInt(st.nextToken());
        for (int i = 0; i < m; i++) {
            st = new StringTokenizer(br.readLine());
            int r = Integer.parseInt(st.nextToken()) - 1;
            int c = Integer.parseInt(st.nextToken()) - 1;
            int d = Integer.parseInt(st.nextToken()) - 1;
            fish[r][c][d]++;
        }
        st = new StringTokenizer(br.readLine());
        sharkRow = Integer.parseInt(st.nextToken()) - 1;
        sharkCol = Integer.parseInt(st.nextToken()) - 1;
        int total = m;
        for (int turn = 1; turn <= s; turn++) {
            int[][][] sea = swim(turn);
            record = Integer.MIN_VALUE;
            permute(0, sea);
            for (int way : chosen) {
                sharkRow += WALK[way][0];
                sharkCol += WALK[way][1];
                for (int d = 0; d < 8; d++) {
                    if (sea[sharkRow][sharkCol][d] != 0)
                        expiry[sharkRow][sharkCol] = turn + 2;
                    sea[sharkRow][sharkCol][d] = 0;
                }
            }
            for (int r = 0; r < 4; r++)
                for (int c = 0; c < 4; c++)
                    for (int d = 0; d < 8; d++)
                        fish[r][c][d] += sea[r][c][d];
            total = total * 2 - record;
        }
        System.out.println(total);
    }
}
