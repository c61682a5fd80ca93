"""The languages and runtimes besides the usual four."""
import shutil

from checking import Checking, variation

RUST = """fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    println!("{}", 2 * line.trim().parse::<i32>().unwrap());
}"""
GO = """package main
import "fmt"
func main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }"""


class Languages(Checking):
    def test_javascript(self):
        self.need(shutil.which("node"), "Node.js")
        finding = self.finding("crash", "a.js", "const shark = null;\n\nconsole.log(shark.row);\n")
        self.assertEqual(finding["line"], 3)
        self.assertIn("TypeError: Cannot read", finding["detail"])

    def doubles(self, name, text):
        parts = ("--reference", self.write("b.py", "print(int(input()) * 2)"), "--input", "a.in")
        self.write("a.in", "4\n")
        self.assertEqual(self.report("check", self.write(name, text), *parts)["cases"], 1)

    def test_kotlin_is_told_of_the_judge(self):
        self.need(shutil.which("kotlinc"), "Kotlin")
        factor = 'if (System.getProperty("ONLINE_JUDGE") != null) 2 else 3'
        self.doubles("a.kt", f"fun main() = println(readLine()!!.toInt() * ({factor}))")

    def test_c_sharp(self):
        self.need(shutil.which("mcs"), "Mono")
        body = "System.Console.WriteLine(2 * int.Parse(System.Console.ReadLine()));"
        self.doubles("a.cs", f"class A {{ static void Main() {{ {body} }} }}")

    def test_haskell(self):
        self.need(shutil.which("ghc"), "GHC")
        self.doubles("a.hs", "main = readLn >>= print . (* 2)")

    def test_a_compact_java_source(self):
        self.doubles(
            "a.java",
            "void main() { IO.println(new AtomicLong(2 * Long.parseLong(IO.readln()))); }",
        )

    def test_rust_and_go_are_solutions_and_references(self):
        self.need(shutil.which("rustc") and shutil.which("go"), "Rust and Go")
        self.doubles("my a.rs", RUST)
        self.doubles("a.go", GO)
        for right, wrong in (("my a.rs", "a.go"), ("a.go", "my a.rs")):
            self.write("wrong" + wrong, (self.folder / wrong).read_text().replace("2 *", "3 *"))
            parts = ("wrong" + wrong, "--reference", right, "--input", "a.in")
            [finding] = self.report("check", *parts, status=1)["findings"]
            self.assertEqual((finding["expected"], finding["actual"]), ("8", "12"))

    def test_a_missing_compiler_is_named_with_its_package(self):
        self.environment["PATH"] = str(self.folder)
        for name, package in (("a.rs", "apt install rustc"), ("a.go", "apt install golang-go")):
            self.assertIn(package, self.check(name, "", status=2)["error"])

    def test_pypy_runs_warm_from_a_relative_path(self):
        self.need(shutil.which("pypy3"), "PyPy")
        (self.folder / "python").symlink_to(shutil.which("pypy3"))
        self.environment["SHARKFUZZ_PYTHON"] = "./python"
        note = f"with open({str(self.folder / 'runs')!r}, 'a') as log: "
        note += (
            "print(sys.implementation.name, 'serve' in open('/proc/self/cmdline').read(), file=log)"
        )
        self.check("A.PY", variation(".py", before=note), "--small", cases=20, status=0)
        self.assertIn("pypy True", (self.folder / "runs").read_text())
