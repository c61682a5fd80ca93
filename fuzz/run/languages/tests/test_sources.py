"""Programs are taken as people write and save them."""
from checking import RIGHT, Checking, line_of, variation

KOREAN_COMMENT = {
    ".c": "// 상어\n",
    ".cpp": "// 상어\n",
    ".java": "// 상어\n",
    ".py": "# -*- coding: cp949 -*-\n# 상어\n",
}


class Sources(Checking):
    def test_every_language_in_cp949_with_crlf_under_an_awkward_path(self):
        for suffix in RIGHT:
            with self.subTest(suffix):
                text = (KOREAN_COMMENT[suffix] + variation(suffix)).replace("\n", "\r\n")
                name = f"내 풀이/-it's 상어{suffix}"
                self.passes(name, text.encode("cp949"))
                self.assertEqual((self.folder / name).read_bytes(), text.encode("cp949"))
        self.assertEqual(len(self.files("**/*")), len(RIGHT))

    def test_a_declared_encoding_is_the_one_that_is_read(self):
        text = 'input()\nprint("Äpfel")\n'
        parts = ("--reference", self.write("ref.py", text), "--format", "n:1..9", "--cases", 9)
        declared = self.write("a.py", f"# coding: latin-1\n{text}".encode("latin-1"))
        self.sharkfuzz("check", declared, *parts)
        in_c = '#include <stdio.h>\nint main() { puts("Äpfel"); }\n'.encode("latin-1")
        result = self.sharkfuzz("check", self.write("a.c", in_c), *parts, status=1)
        self.assertIn("in one encoding", " ".join(result.stdout.split()))
        parts = ("--reference", "a.c", *parts[2:])
        self.assertIn("in one encoding", self.sharkfuzz("check", "ref.py", *parts, status=2).stderr)

    def test_a_bom(self):
        for suffix in (".c", ".py", ".java"):
            self.passes("a" + suffix, variation(suffix).encode("utf-8-sig"))

    def test_java_with_a_package_and_a_korean_class(self):
        text = "package 백준.gold;\n" + variation(".java", replace=[("class Wizard", "class 마법사상어")])
        self.passes("Main.java", text)

    def test_java_without_a_public_class(self):
        self.passes("a.java", variation(".java", replace=[("public class", "class")]))

    def test_cpp_that_leans_on_indirect_includes(self):
        report = self.passes("a.cpp", variation(".cpp", before="std::deque<int> unused;"))
        self.assertIn("bits/stdc++.h", report["notes"][0])

    def test_names_that_shadow_the_library(self):
        self.passes("collections.py", variation(".py"))
        text = variation(".c", replace=[("#include <unistd.h>", "int read, write, wait4, close;")])
        self.passes("a.c", text)

    def test_early_exits_and_threads(self):
        self.passes("a.c", variation(".c", after='printf("%d\\n", answer); exit(0);'))
        self.passes("a.py", variation(".py", after="print(answer); exit()"))
        self.passes(
            "a.py",
            variation(
                ".py",
                after="import threading; threading.Timer(0.001, print, [answer]).start(); exit()",
            ),
        )
        self.passes(
            "a.java",
            variation(
                ".java",
                after=(
                    "try { System.out.println(answer); System.exit(0); } "
                    'finally { System.out.println("never"); }'
                ),
            ),
        )
        self.passes(
            "a.java",
            variation(
                ".java",
                after=(
                    "final int result = answer; if (rounds > 0) { "
                    "new Thread(() -> System.out.println(result)).start(); return; }"
                ),
            ),
        )

    def test_what_a_warm_server_cannot_do_falls_back_to_plain_processes(self):
        self.passes(
            "a.py", variation(".py", after="out = open(1, 'w'); out.write(str(answer)); exit()")
        )
        text = variation(".java", after="System.out.println(answer); Runtime.getRuntime().halt(0);")
        self.assertEqual(self.check("a.java", text, status=0, cases=8)["cases"], 8)

    def test_reading_a_local_file_is_pointed_out(self):
        for name, opening in (
            ("a.cpp", 'freopen("input.txt", "r", stdin);'),
            ("a.py", "sys.stdin = open('input.txt')"),
            ("Wizard.java", 'System.setIn(new java.io.FileInputStream("input.txt"));'),
        ):
            text = variation(name[name.index(".") :], before=opening)
            [finding] = self.check(name, text)["findings"]
            self.assertIn(f"local file ({name}:{line_of(text, opening)})", finding["detail"])
            self.assertIsNone(finding["mistake"])

    def test_a_local_file_that_the_judge_switches_off(self):
        self.passes(
            "a.c",
            variation(".c", before='\n#ifndef ONLINE_JUDGE\nfreopen("a", "r", stdin);\n#endif'),
        )

    def test_a_compile_error_exits_2_with_the_real_message(self):
        for suffix, message in (
            (".c", "error:"),
            (".cpp", "error:"),
            (".py", "SyntaxError"),
            (".java", "error:"),
        ):
            self.assertIn(
                message, self.check("a" + suffix, variation(suffix, after="} )"), status=2)["error"]
            )

    def test_a_missing_compiler_command_or_file_exits_2(self):
        self.assertIn("only .c", self.check("a.zig", "", status=2)["error"])
        self.assertIn("No such file", self.report("check", "23290", "absent.c", status=2)["error"])
        self.assertIn("not found", self.report("check", "23290", "--", "absent", status=2)["error"])
        self.environment["PATH"] = str(self.folder)
        self.assertIn("g++: command not found", self.check("a.cpp", "", status=2)["error"])

    def test_a_command_runs_in_the_working_folder(self):
        self.write("a.py", variation(".py"))
        self.assertEqual(
            self.report("check", "23290", "--cases", "6", "--", "python3", "a.py")["cases"], 6
        )
