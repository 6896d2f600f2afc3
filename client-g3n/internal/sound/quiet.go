package sound

/*
#cgo linux LDFLAGS: -ldl

#ifdef __linux__
#include <dlfcn.h>

static void ignore(const char *file, int line, const char *function, int error, const char *format, ...) {}

// OpenAL loads ALSA only if it is installed, and so do we.
static void quietenALSA(void) {
	void *alsa = dlopen("libasound.so.2", RTLD_NOW);
	int (*setHandler)(void *) = alsa ? dlsym(alsa, "snd_lib_error_set_handler") : 0;
	if (setHandler) setHandler(ignore);
}
#else
static void quietenALSA(void) {}
#endif
*/
import "C"

import "os"

// logLevel is OpenAL Soft's own variable.
const logLevel = "ALSOFT_LOGLEVEL"

// quieten keeps OpenAL and ALSA from complaining on standard error of a machine
// that has no sound, unless the user has asked for their log.
func quieten() {
	if _, asked := os.LookupEnv(logLevel); !asked {
		os.Setenv(logLevel, "0")
		C.quietenALSA()
	}
}
