//go:build draco && cgo

// Keeps libdraco's failed assertions, stray reads and runaway allocations out of the caller's process.

#include "shim.h"

#include <cerrno>
#include <cstdlib>

static size_t result_size(throng_draco_job job) { return sizeof(throng_draco_result) + job.limit; }

#ifdef _WIN32

// Windows cannot fork, so only the header check and the caught exceptions guard it.
throng_draco_result *throng_draco_decode(const char *data, size_t size, throng_draco_job job) {
	auto *result = static_cast<throng_draco_result *>(std::calloc(1, result_size(job)));
	if (result) throng_draco_fill(data, size, job.limit, result);
	return result;
}

void throng_draco_free(throng_draco_result *result, throng_draco_job) { std::free(result); }

#else

#include <fcntl.h>
#include <initializer_list>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

constexpr int exit_out_of_time = 2;

// Leaving by _exit writes no core file and wakes no crash reporter.
void leave(int signal) { _exit(signal == SIGPROF || signal == SIGALRM ? exit_out_of_time : 1); }

// Go's handlers cannot run in the child, so every other signal stays blocked.
void leave_on_faults() {
	struct sigaction action = {};
	action.sa_handler = leave;
	action.sa_flags = SA_ONSTACK;
	sigset_t caught;
	sigemptyset(&caught);
	for (int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGPROF, SIGALRM}) {
		sigaction(signal, &action, nullptr);
		sigaddset(&caught, signal);
	}
	sigprocmask(SIG_UNBLOCK, &caught, nullptr);
}

void cap_time(uint64_t microseconds) {
	itimerval timer = {};
	timer.it_value.tv_sec = microseconds / 1000000;
	timer.it_value.tv_usec = microseconds % 1000000;
	setitimer(ITIMER_PROF, &timer, nullptr);
	// A lock that another thread held at the fork would use no processor time.
	alarm(30 * (timer.it_value.tv_sec + 1));
}

// The cap is on address space, so it starts from what the parent had mapped. Only Linux tells that.
void cap_memory(uint64_t bytes) {
	char pages[32] = {};
	rlimit cap;
	if (read(open("/proc/self/statm", O_RDONLY), pages, sizeof pages - 1) <= 0 || getrlimit(RLIMIT_AS, &cap) != 0) return;
	const uint64_t wanted = std::strtoull(pages, nullptr, 10) * sysconf(_SC_PAGESIZE) + bytes;
	if (wanted < cap.rlim_cur) cap.rlim_cur = wanted;
	setrlimit(RLIMIT_AS, &cap);
}

[[noreturn]] void run_child(const char *data, size_t size, throng_draco_job job, throng_draco_result *result) {
	close(STDERR_FILENO); // a failed assertion would print
	leave_on_faults();
	cap_time(job.microseconds);
	cap_memory(job.memory);
	throng_draco_fill(data, size, job.limit, result);
	_exit(0);
}

} // namespace

throng_draco_result *throng_draco_decode(const char *data, size_t size, throng_draco_job job) {
	// Pages that are never written cost nothing.
	void *shared = mmap(nullptr, result_size(job), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (shared == MAP_FAILED) return nullptr;
	auto *result = static_cast<throng_draco_result *>(shared);

	sigset_t all, before;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	const pid_t child = fork();
	if (child == 0) run_child(data, size, job, result);
	const int cause = errno;
	pthread_sigmask(SIG_SETMASK, &before, nullptr);
	if (child < 0) {
		throng_draco_free(result, job);
		errno = cause;
		return nullptr;
	}

	// If the host reaps children itself this fails, but only once the child has ended.
	int ending = 0;
	while (waitpid(child, &ending, 0) < 0 && errno == EINTR) {}
	if (WIFEXITED(ending) && WEXITSTATUS(ending) == exit_out_of_time) result->status = THRONG_DRACO_OVER_BUDGET;
	result->message[sizeof result->message - 1] = 0;
	return result;
}

void throng_draco_free(throng_draco_result *result, throng_draco_job job) { munmap(result, result_size(job)); }

#endif
