/* The limits of control groups, read from made-up copies of /proc and /sys. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for nftw */
#include "base/cgroup.h"
#include "tests/support/support.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define UNLIMITED UINT64_MAX
#define TREES "sys/fs/cgroup/"

static char root[32];

static int make_root(void **state) {
    (void)state;
    snprintf(root, sizeof root, "cgroup-test-XXXXXX");
    return mkdtemp(root) == NULL;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static int remove_root(void **state) {
    (void)state;
    return nftw(root, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

/* Writes a file under the root, making its folders. */
static void put(const char *name, const char *text) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *const file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void belong_to(const char *groups) {
    put("proc/self/cgroup", groups);
}

#define assert_limits(bytes, cores)                         \
    do {                                                    \
        assert_int_equal(cgroup_memory_limit(root), bytes); \
        assert_int_equal(cgroup_core_limit(root), cores);   \
    } while (0)

static void no_groups_set_no_limit(void **state) {
    (void)state;
    assert_limits(UNLIMITED, UNLIMITED);
    belong_to("0::/job\n");
    assert_limits(UNLIMITED, UNLIMITED);
    put(TREES "job/memory.max", "max\n");
    put(TREES "job/cpu.max", "max 100000\n");
    assert_limits(UNLIMITED, UNLIMITED);
}

static void version_2_takes_the_tightest_ancestor(void **state) {
    (void)state;
    belong_to("0::/slurm/job:7/step 0\n");
    put(TREES "slurm/job:7/step 0/memory.max", "9000000000\n");
    put(TREES "slurm/job:7/step 0/cpu.max", "800000 100000\n");
    put(TREES "slurm/job:8/memory.max", "1000\n");
    put(TREES "slurm/job:7/step 0/child/cpu.max", "1000 100000\n");
    assert_limits(9000000000, 8);
    put(TREES "slurm/memory.max", "5000\n");
    put(TREES "slurm/cpu.max", "1600000 100000\n");
    assert_limits(5000, 8);
    put(TREES "cpu.max", "150000 50000\n");
    assert_limits(5000, 3);
}

static void version_1_has_a_tree_for_each_controller(void **state) {
    (void)state;
    belong_to("5:cpuset:/other\n4:memory:/a/b\n3:cpu,cpuacct:/c/d\n1:name=systemd:/other\n0::/\n");
    put(TREES "memory/a/b/memory.limit_in_bytes", "9223372036854771712\n");
    put(TREES "memory/a/memory.limit_in_bytes", "7000\n");
    put(TREES "memory/other/memory.limit_in_bytes", "1\n");
    put(TREES "cpu/other/cpu.cfs_quota_us", "1000\n");
    put(TREES "cpu/other/cpu.cfs_period_us", "100000\n");
    put(TREES "cpu,cpuacct/c/d/cpu.cfs_quota_us", "-1\n");
    put(TREES "cpu,cpuacct/c/d/cpu.cfs_period_us", "100000\n");
    assert_limits(7000, UNLIMITED);
    put(TREES "cpu,cpuacct/c/cpu.cfs_quota_us", "200000\n");
    put(TREES "cpu,cpuacct/c/cpu.cfs_period_us", "50000\n");
    assert_limits(7000, 4);
    belong_to("3:cpuacct,cpu:/other\n");
    assert_limits(UNLIMITED, 1);
}

static void the_versions_mix(void **state) {
    (void)state;
    belong_to("4:memory:/a\n0::/b\n");
    put(TREES "memory/a/memory.limit_in_bytes", "7000\n");
    put(TREES "unified/b/cpu.max", "200000 100000\n");
    assert_limits(7000, 2);
}

static void a_container_sees_only_its_branch(void **state) {
    (void)state;
    put(TREES "memory.max", "8000\n");
    put(TREES "cpu.max", "200000 100000\n");
    belong_to("0::/\n");
    assert_limits(8000, 2);
    belong_to("0::/../elsewhere\n");
    assert_limits(UNLIMITED, UNLIMITED);

    put(TREES "memory/memory.limit_in_bytes", "6000\n");
    put(TREES "memory/service/memory.limit_in_bytes", "3000\n");
    belong_to("4:memory:/docker/1f2e\n");
    assert_limits(6000, UNLIMITED);
    belong_to("4:memory:/docker/1f2e/service\n");
    assert_limits(3000, UNLIMITED);
}

static void a_quota_is_rounded_up(void **state) {
    (void)state;
    belong_to("0::/");
    put(TREES "cpu.max", "1000 100000\n");
    assert_limits(UNLIMITED, 1);
    put(TREES "cpu.max", "100000 100000\n");
    assert_limits(UNLIMITED, 1);
    put(TREES "cpu.max", "100001 100000\n");
    assert_limits(UNLIMITED, 2);
}

static void nonsense_sets_no_limit(void **state) {
    (void)state;
    static const char *const contents[] = {"", "\n", "lots\n", "-5 -5\n", "0 0\n"};
    belong_to("\nno colons\n1:memory\n::\n0::/\n");
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        put(TREES "memory.max", contents[i]);
        put(TREES "cpu.max", contents[i]);
        assert_limits(UNLIMITED, UNLIMITED);
    }
    put(TREES "cpu.max", "5000 0\n");
    assert_limits(UNLIMITED, UNLIMITED);

    char long_path[10000] = "0::";
    memset(long_path + 3, '/', sizeof long_path - 4);
    belong_to(long_path);
    assert_limits(UNLIMITED, UNLIMITED);
}

#define IN_A_TREE(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_TREE(no_groups_set_no_limit),
        IN_A_TREE(version_2_takes_the_tightest_ancestor),
        IN_A_TREE(version_1_has_a_tree_for_each_controller),
        IN_A_TREE(the_versions_mix),
        IN_A_TREE(a_container_sees_only_its_branch),
        IN_A_TREE(a_quota_is_rounded_up),
        IN_A_TREE(nonsense_sets_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
