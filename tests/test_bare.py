"""The command's own C library against the system's, both called through ctypes."""

import ctypes
import errno
import mmap
import os
import platform
import random
import re
import threading
from ctypes import c_char_p, c_int, c_long, c_size_t, c_void_p

import pytest
from toolchain import ROOT, llvm_tool, run, tool

pytestmark = pytest.mark.skipif(
    (platform.system(), platform.machine(), platform.libc_ver()[0]) != ("Linux", "x86_64", "glibc"),
    reason="the library is for Linux on x86-64",
)

FOLDER = ROOT / "src/cli/bare"
SIZES = [*range(70), 127, 128, 129, 2047, 2048, 2049, 5000]
POINTER_RESULTS = "memcpy memmove memset memchr strchr strrchr strpbrk malloc calloc realloc"


def load(path):
    library = ctypes.CDLL(path, use_errno=True)
    for name in POINTER_RESULTS.split():
        getattr(library, name).restype = c_void_p
    library.realpath.restype = library.strerror.restype = c_char_p
    library.strlen.restype = library.strcspn.restype = c_size_t
    return library


@pytest.fixture(scope="module", params=["cc -O2", "cc -O0", "clang -O2"])
def bare(tmp_path_factory, request):
    compiler, level = request.param.split()
    path = tmp_path_factory.mktemp("bare") / "bare.so"
    flags = "-D_DEFAULT_SOURCE -U_FORTIFY_SOURCE -ffreestanding -fno-stack-protector -fPIC"
    linking = "-shared -nostdlib -Wl,-Bsymbolic,--defsym=main=exit"
    sources = sorted(FOLDER.glob("*.[cS]"))
    run(
        llvm_tool(compiler),
        level,
        *flags.split(),
        f"-iquote{ROOT}/src",
        *sources,
        *linking.split(),
        "-lgcc",
        "-o",
        path,
    )
    return load(path)


@pytest.fixture(scope="module")
def system():
    return load(None)


def sign(number):
    return (number > 0) - (number < 0)


def test_moving_and_filling_change_the_same_bytes(bare, system):
    chance = random.Random(1)
    for size in SIZES:
        start = chance.randbytes(3 * size + 100)
        middle = size + 40
        calls = [("memmove", middle + shift) for shift in (-size - 3, -17, -1, 0, 1, 15, 16, 33)]
        for name, source in [*calls, ("memcpy", 1), ("memset", None)]:
            results = []
            for library in bare, system:
                buffer = ctypes.create_string_buffer(start)
                base = ctypes.addressof(buffer)
                second = 0x1A5 if source is None else c_void_p(base + source)
                target = getattr(library, name)(c_void_p(base + middle), second, c_size_t(size))
                results.append((target - base, buffer.raw))
            assert results[0] == results[1], (name, size, source)


def test_searching_and_comparing_read_no_page_beside_their_bytes(bare, system):
    page = mmap.PAGESIZE
    memory = mmap.mmap(-1, 4 * page)
    base = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    for guard in 0, 3:
        assert system.mprotect(c_void_p(base + guard * page), c_size_t(page), 0) == 0
    chance = random.Random(2)
    for size in SIZES * 4:
        text = bytes(chance.choices(b"ab\xfec", weights=[30, 30, 1, 1], k=size))
        other = text[: chance.randint(0, size)].ljust(size, b"b")
        for start in page + chance.randrange(17), 3 * page - size - 1:
            memory[start - 1 + (start == page) : start] = b"c" * (start > page)
            memory[start : start + size + 1] = text + b"\0"
            at, count = c_void_p(base + start), c_size_t(size)
            for name, *arguments in [
                ("strlen", at),
                ("strcspn", at, b"c\xfe"),
                ("strpbrk", at, b"c\xfe"),
                *(("memchr", at, byte, count) for byte in b"c\xfe\0"),
                *((name, at, byte) for name in ("strchr", "strrchr") for byte in b"c\xfe\0"),
            ]:
                assert getattr(bare, name)(*arguments) == getattr(system, name)(*arguments), name
            for name, *arguments in [
                ("memcmp", at, other, count),
                ("strcmp", at, other[: size // 2]),
                ("strncmp", at, other, c_size_t(size // 2)),
            ]:
                ours, theirs = (getattr(library, name)(*arguments) for library in (bare, system))
                assert sign(ours) == sign(theirs), name


def test_memcmp_finds_one_different_byte_anywhere(bare):
    for size in range(50):
        low = b"a" * 50
        for place in range(50):
            high = low[:place] + b"\xfe" + low[place + 1 :]
            assert sign(bare.memcmp(high, low, c_size_t(size))) == (place < size), (size, place)
            assert sign(bare.memcmp(low, high, c_size_t(size))) == -(place < size), (size, place)


@pytest.mark.parametrize(
    "pattern, arguments",
    [
        ("plain %% %c|%3c", [65, 66]),
        ("%s|%6s|%.2s|%.9s", [b"", b"ab", b"abc", b"abc"]),
        ("%.*s|%.*s|%.*s", [2, b"abc", 0, None, -1, b"abc"]),
        ("%d %d %d %5d %05d %u", [0, 2**31 - 1, -(2**31), -12, -12, -1]),
        ("%x %02X %04X", [-1, 10, 0x12345]),
        ("%ld %lld %llu %zu", [c_long(-(2**63)), c_long(5), c_long(-1), c_long(2**40)]),
        ("%016lX %llx %6llu.%03llu", [c_long(0xABC), c_long(-2), c_long(7), c_long(8)]),
    ],
)
def test_formats_agree_at_every_size_of_buffer(bare, system, pattern, arguments):
    expected = ctypes.create_string_buffer(100)
    safe = [b"" if argument is None else argument for argument in arguments]
    length = system.snprintf(expected, c_size_t(100), pattern.encode(), *safe)
    for size in range(length + 3):
        buffer = ctypes.create_string_buffer(b"?" * 99)
        assert bare.snprintf(buffer, c_size_t(size), pattern.encode(), *arguments) == length
        written = expected.value[: size - 1] + b"\0" if size else b""
        assert buffer.raw[:99] == written.ljust(99, b"?")


def test_the_source_asks_for_no_other_conversion():
    known = r"%(%|\d*(\.(\*|\d+))?s|\d*c|\d*(l|ll|z)?[duxX]|\d*$)"
    comment_character_or_string = r"""(?s)/\*.*?\*/|'\\?.'|"((?:\\.|[^"\\])*)\""""
    strings = [
        text
        for path in (ROOT / "src").rglob("*.[ch]")
        for text in re.findall(comment_character_or_string, path.read_text())
    ]
    assert "out of memory" in strings
    assert [text for text in strings if "%" in re.sub(known, "", text)] == []


def test_sorting(bare):
    chance = random.Random(3)
    for size in 1, 4, 8, 12, 24:
        for count in 0, 1, 2, 3, 7, 200:
            items = [chance.randbytes(size) for _ in range(count)]
            buffer = ctypes.create_string_buffer(b"".join(items))

            @ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)
            def compare(a, b, size=size):
                return bare.memcmp(c_void_p(a), c_void_p(b), c_size_t(size))

            bare.qsort(buffer, c_size_t(count), c_size_t(size), compare)
            assert buffer.raw[:-1] == b"".join(sorted(items))


def churn(bare, seed, faults):
    """Blocks come, go and grow at random, and each has to keep what was put in it."""
    chance = random.Random(seed)
    live = []
    for _ in range(1500):
        size = chance.choice([0, 1, 16, 100, 5000, 65552, 65552, 300_000])
        size = 9 << 20 if chance.random() < 0.002 else size
        if live and chance.random() < len(live) / 40:
            address, contents = live.pop(chance.randrange(len(live)))
            if chance.random() < 0.3:
                address, contents = bare.realloc(c_void_p(address), c_size_t(size)), contents[:size]
            if ctypes.string_at(address, len(contents)) != contents:
                faults.append("a block was overwritten")
            bare.free(c_void_p(address))
        else:
            address = bare.calloc(c_size_t(size), c_size_t(1))
            if address % 16 or ctypes.string_at(address, size) != bytes(size):
                faults.append("a block is misaligned or not cleared")
            contents = bytes([chance.randrange(1, 256)]) * size
            ctypes.memmove(address, contents, size)
            live.append((address, contents))
    for address, _ in live:
        bare.free(c_void_p(address))


def test_the_heap_keeps_blocks_apart_on_several_threads(bare):
    faults = []
    threads = [threading.Thread(target=churn, args=(bare, seed, faults)) for seed in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert faults == []


def test_freed_neighbours_serve_as_one_block(bare):
    size = 2 << 20
    whole = bare.malloc(c_size_t(3 * size + 100))
    bare.free(c_void_p(whole))
    parts = [bare.malloc(c_size_t(size)) for _ in range(3)]
    for index in 0, 2, 1:
        bare.free(c_void_p(parts[index]))
    assert bare.malloc(c_size_t(3 * size + 100)) == whole


def test_a_large_block_keeps_its_bytes_as_it_grows_and_shrinks(bare):
    contents = random.Random(4).randbytes(9 << 20)
    address = bare.malloc(c_size_t(len(contents)))
    ctypes.memmove(address, contents, len(contents))
    for size in len(contents) + 1, 130 << 20, 300 << 20, 10 << 20, 100:
        assert bare.realloc(c_void_p(address), c_size_t(2**62)) is None
        address = bare.realloc(c_void_p(address), c_size_t(size))
        assert ctypes.string_at(address, min(size, len(contents))) == contents[:size]
        ctypes.memset(address + size - 1, 0, 1)
    bare.free(c_void_p(address))


def test_impossible_sizes_are_refused(bare):
    assert bare.malloc(c_size_t(-1)) is None
    assert bare.malloc(c_size_t(2**62)) is None
    assert bare.calloc(c_size_t(2**33), c_size_t(2**33)) is None


def test_real_paths(bare, system, tmp_path, monkeypatch):
    (tmp_path / "a/b").mkdir(parents=True)
    (tmp_path / "a/file").touch()
    for name, target in [
        ("near", "a/b"),
        ("far", tmp_path / "near/../file"),
        ("a/b/up", "../.."),
        ("root", "/"),
        ("loop", "loop"),
        ("lost", "nowhere"),
    ]:
        (tmp_path / name).symlink_to(target)
    paths = ". .. / /.. //. a//b/ near/.. far near/up/near/./up root root/.. loop lost far/x .a"
    for folder in tmp_path, "/":
        monkeypatch.chdir(folder)
        for path in [*paths.split(), "", *(f"{tmp_path}/{path}" for path in paths.split())]:
            ours, theirs = (
                library.realpath(path.encode(), ctypes.create_string_buffer(4096))
                for library in (bare, system)
            )
            assert ours == theirs, path


def test_a_long_folder_is_listed_whole(bare, tmp_path):
    names = {f"{index:0{index % 200}}".encode() for index in range(300)}
    for name in names:
        (tmp_path / name.decode()).touch()
    bare.opendir.restype = bare.readdir.restype = c_void_p
    assert bare.opendir(bytes(tmp_path / "nowhere")) is None
    folder = c_void_p(bare.opendir(bytes(tmp_path)))
    name_offset = 19
    found = [
        ctypes.string_at(entry + name_offset) for entry in iter(lambda: bare.readdir(folder), None)
    ]
    assert sorted(found) == sorted({b".", b"..", *names})
    assert bare.closedir(folder) == 0


def test_errors_have_the_system_s_words_or_their_number(bare):
    for number in errno.errorcode:
        assert bare.strerror(number).decode() in (os.strerror(number), f"System error {number}")
    assert bare.strerror(errno.ENOSPC).decode() == os.strerror(errno.ENOSPC)


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "option", ["-Dc_args=-O2 -D_FORTIFY_SOURCE=2", "-Dc_args=-pg", "-Db_pgo=generate"]
)
def test_options_that_need_more_get_the_system_s_library(tmp_path, option):
    run(tool("meson"), "setup", tmp_path, ROOT, option, cwd=tmp_path, timeout=900)
    assert "libbare" not in (tmp_path / "build.ninja").read_text()
