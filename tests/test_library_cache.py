"""A cache of libraries saves work, and changes no output."""

import re
from ctypes import byref, c_char_p, c_size_t, c_void_p

import pytest
from archives import bitcode
from hosts import BAD_INPUT, LIBRARY, MODULE, OK, SPEC, Finder, Job, Source, load
from toolchain import BUILD, libdevice, llvm_tool, run

LIBRARY_IR = """
@ftz = private constant [11 x i8] c"__CUDA_FTZ\\00"
@arch = private constant [12 x i8] c"__CUDA_ARCH\\00"
@table = internal global [2 x i32] [i32 3, i32 5]
@factor = constant i32 7
declare i32 @__nvvm_reflect(ptr)
declare i32 @outside(i32)
define i32 @leaf(i32 %x) {
  %factor = load i32, ptr @factor
  %y = mul i32 %x, %factor
  ret i32 %y
}
define internal {i32, [2 x i16]} @pair(i32 %x) noinline {
  %pair = insertvalue {i32, [2 x i16]} {i32 0, [2 x i16] [i16 1, i16 2]}, i32 %x, 0
  ret {i32, [2 x i16]} %pair
}
define i32 @__nv_f(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %own = load i32, ptr %slot
  %ftz = call i32 @__nvvm_reflect(ptr @ftz)
  %arch = call i32 @__nvvm_reflect(ptr @arch)
  %at = getelementptr i32, ptr @table, i32 %x
  %entry = load i32, ptr %at
  %a = add i32 %ftz, %arch
  %b = xor i32 %a, %entry
  %c = add i32 %b, %own
  %d = call i32 @leaf(i32 %c)
  %pair = call {i32, [2 x i16]} @pair(i32 %d)
  %e = extractvalue {i32, [2 x i16]} %pair, 0
  %f = call i32 @outside(i32 %e)
  ret i32 %f
}
"""
CALLER = """declare i32 @__nv_f(i32)
define i32 @caller(i32 %x) {
  %y = call i32 @__nv_f(i32 %x)
  ret i32 %y
}
"""
# After it, symbols, aggregate types and positions all have other numbers.
SHIFT = "@one = global {i8, [3 x i8]} zeroinitializer\n@two = global [5 x {i64}] zeroinitializer\n"
FLAG = '!llvm.module.flags = !{!0}\n!0 = !{i32 4, !"nvvm-reflect-ftz", i32 1}\n'
# Each changes what becomes of the library's code.
VARIATIONS = {
    "other numbers": (SHIFT + CALLER, {}),
    "the option ftz": (CALLER, {"ftz": "true"}),
    "a module flag": (CALLER + FLAG, {}),
    "the option arch": (CALLER, {"arch": "sm_90"}),
    "the module's GPU": (CALLER.replace("{", '"target-cpu"="sm_90" {'), {}),
    "the layout": (CALLER, {"triple": "nvptx-nvidia-cuda"}),
    "no optimisation": (CALLER, {"optimize": "false"}),
    "an early stop": (CALLER, {"stop-after": "reflect"}),
    "a function of the input": (CALLER + "define i32 @leaf(i32 %x) { ret i32 %x }", {}),
    "a variable of the input": (CALLER + "@factor = constant i32 11", {}),
    "a definition that the library lacks": (CALLER + "define i32 @outside(i32) { ret i32 9 }", {}),
    "a declaration of the input": (CALLER + "declare i32 @outside(i64)", {}),
}


@pytest.fixture
def caches():
    library = load(BUILD / "libptxc.so")
    library.ptxc_create_cache.restype = c_void_p
    made = []

    def create(capacity=32 << 20):
        made.append(c_void_p(library.ptxc_create_cache(c_size_t(capacity))))
        return made[-1]

    yield create
    for cache in made:
        library.ptxc_destroy_cache(cache)


def compiled(cache, module: str, library: bytes, options=None, spec=b"", finds=False) -> str:
    """The output and the times, or the error."""

    @Finder
    def finder(_, found):
        found[0] = Source(b"found.bc", library, len(library))
        return 1

    job = Job()
    job.library.ptxc_times.restype = c_char_p
    job.set_cache(cache)
    job.set_libdevice_finder(finder, None)
    for name, value in (options or {}).items():
        assert job.set_option(name.encode(), value.encode()) == OK
    assert job.add(module.encode(), MODULE) == OK and (not spec or job.add(spec, SPEC) == OK)
    assert finds or job.add_source(LIBRARY, byref(Source(b"lib.bc", library, len(library)))) == OK
    result = job.error().text if job.compile() == BAD_INPUT else job.output(None) + job.times()
    job.destroy()
    return result.decode()


@pytest.fixture(scope="module")
def library():
    return bitcode(LIBRARY_IR)


@pytest.mark.parametrize("finds", [False, True])
@pytest.mark.parametrize("variation", VARIATIONS)
def test_the_output_is_that_of_a_fresh_compile(caches, library, variation, finds):
    cache, jobs = caches(), [(CALLER, {}), VARIATIONS[variation]]
    fresh = [compiled(None, module, library, options, finds=finds) for module, options in jobs]
    assert fresh[0] != fresh[1] and "error" not in "".join(fresh)
    for order in jobs * 2, jobs[::-1] * 2:
        for job in order:
            output = compiled(cache, job[0], library, job[1], finds=finds)
            assert output == fresh[jobs.index(job)]
        cache = caches()


def is_simplified(cache, module: str, library: bytes, **keywords) -> bool:
    """Only the library has an alloca, so nothing else starts this pass."""
    times = compiled(cache, module, library, {"time": "true"}, **keywords)
    return " 0.000 ms  promote" not in times


@pytest.fixture(scope="module")
def slow_library():
    """The clock is sure to move while its allocas are promoted."""
    allocas = "".join(f"%s{n} = alloca i32\nstore i32 %x, ptr %s{n}\n" for n in range(500))
    return bitcode(LIBRARY_IR.replace("%slot = ", allocas + "%slot = "))


@pytest.mark.parametrize("finds", [False, True])
def test_a_function_is_simplified_once_for_all_modules(caches, slow_library, finds):
    cache = caches()
    assert is_simplified(cache, CALLER, slow_library, finds=finds)
    assert not is_simplified(cache, SHIFT + CALLER, slow_library, finds=finds)
    assert is_simplified(None, CALLER, slow_library, finds=finds)


def test_a_full_cache_takes_nothing_more(caches, slow_library):
    cache = caches(capacity=len(slow_library))
    assert is_simplified(cache, CALLER, slow_library) and is_simplified(cache, CALLER, slow_library)


def test_a_function_is_simplified_once_for_each_spec(caches, slow_library):
    cache = caches()
    specs = [b"", b"format: 1\n", b"", b"format: 1\n"]
    simplified = [is_simplified(cache, CALLER, slow_library, spec=spec) for spec in specs]
    assert simplified == [True, True, False, False]


def test_specs_are_told_apart(caches, library):
    cache, specs = (
        caches(),
        [b"format: 1\nlibrary_prefix: __%b_\n" % each for each in (b"nv", b"xx")],
    )
    outputs = [compiled(cache, CALLER, library, spec=spec, finds=True) for spec in specs * 2]
    assert [".extern .func (.param .b32 __retval) __nv_f" in each for each in outputs] == [
        False,
        True,
    ] * 2
    assert outputs[2] == compiled(None, CALLER, library, finds=True)


def test_a_spec_may_be_in_a_cache_that_ends_before_the_librarys(caches, library):
    """A later spec is likely to be kept at the address of an earlier one."""
    lasting = caches()
    for answer in [b"gpu", b"flushes"] * 3:
        spec = b"format: 1\nreflection: {questions: {__CUDA_ARCH: %b}}\n" % answer
        job = Job()
        job.library.ptxc_create_cache.restype = c_void_p
        brief = c_void_p(job.library.ptxc_create_cache(c_size_t(32 << 20)))
        job.set_cache(lasting)
        assert job.add(CALLER.encode()) == job.add(library, LIBRARY) == job.add(spec, SPEC) == OK
        job.set_cache(brief)
        assert job.compile() == OK
        output = job.output(None).decode()
        job.destroy()
        job.library.ptxc_destroy_cache(brief)
        assert output == compiled(None, CALLER, library, spec=spec)


def test_libraries_of_one_size_are_told_apart(caches, library):
    cache, other = caches(), bitcode(LIBRARY_IR.replace("constant i32 7", "constant i32 9"))
    assert len(other) == len(library)
    outputs = [compiled(cache, CALLER, each) for each in (library, other, library, other)]
    assert outputs[0] != outputs[1]
    assert outputs == [compiled(None, CALLER, each) for each in (library, other)] * 2


def test_an_error_names_the_library_each_time(caches, library):
    refused = bitcode("""declare void @llvm.nvvm.barrier.cluster.wait()
        define i32 @__nv_f(i32 %x) { call void @llvm.nvvm.barrier.cluster.wait() ret i32 %x }""")
    cache, long_comment = caches(), ";" * 10000 + "\n"
    for bad in refused, library[: len(library) // 2]:
        for module in CALLER, long_comment + CALLER, CALLER:
            error = compiled(cache, module, bad, {"arch": "sm_80"})
            assert error.startswith("lib.bc: error: ")
            assert error == compiled(None, module, bad, {"arch": "sm_80"})


def test_every_function_of_libdevice_is_recalled_as_it_was(caches):
    listing = run(llvm_tool("llvm-dis"), libdevice(), "-o", "-")
    callers = [
        f"declare {result} {name}({parameters})\ndefine {result} @k{number}({parameters}) "
        + f"{{\n{'' if result == 'void' else '%r. = '}call {result} {name}({parameters})\n"
        + f"ret {'void' if result == 'void' else result + ' %r.'}\n}}\n"
        for number, (result, name, parameters) in enumerate(
            re.findall(r"^define (\w+) (@__nv_\w+)\((.*)\)", listing, re.M)
        )
    ]
    assert len(callers) > 300
    cache, library = caches(), libdevice().read_bytes()
    compiled(cache, "".join(callers), library)
    module = SHIFT + "".join(reversed(callers))
    fresh = compiled(None, module, library)
    assert compiled(cache, module, library) == fresh and fresh.count(".visible .func") == len(
        callers
    )
