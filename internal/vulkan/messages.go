package vulkan

/*
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { kept_messages = 32 };

typedef struct {
	uint32_t count;
	char *text[kept_messages];
	atomic_flag busy;
} message_log;

// The start of VkDebugUtilsMessengerCallbackDataEXT.
typedef struct {
	uint32_t type;
	const void *next;
	uint32_t flags;
	const char *id_name;
	int32_t id;
	const char *text;
} message;

static uint32_t on_message(uint32_t severity, uint32_t types, const message *m, message_log *log) {
	char *text = strdup(m->text ? m->text : "");
	while (atomic_flag_test_and_set(&log->busy)) {}
	if (log->count < kept_messages) log->text[log->count] = text; else free(text);
	log->count++;
	atomic_flag_clear(&log->busy);
	return 0;
}

static uint32_t take_messages(void *p, char **text) {
	message_log *log = p;
	while (atomic_flag_test_and_set(&log->busy)) {}
	uint32_t count = log->count;
	memcpy(text, log->text, sizeof log->text);
	log->count = 0;
	atomic_flag_clear(&log->busy);
	return count;
}

static void *new_log(void) { return calloc(1, sizeof(message_log)); }
static void *message_callback(void) { return (void *)on_message; }
*/
import "C"

import (
	"fmt"
	"unsafe"
)

// MessageLog collects a debug messenger's messages. It lives in C, as drivers call from threads of their own.
type MessageLog struct{ log unsafe.Pointer }

// NewMessageLog returns an empty log, to be freed after the instance that writes to it.
func NewMessageLog() *MessageLog { return &MessageLog{C.new_log()} }

// Callback returns the function and the user data for a messenger.
func (l *MessageLog) Callback() (function, userData unsafe.Pointer) {
	return C.message_callback(), l.log
}

// Take returns the messages since the last call. Of a flood it keeps the start.
func (l *MessageLog) Take() []string {
	texts := make([]*C.char, C.kept_messages)
	count := int(C.take_messages(l.log, unsafe.SliceData(texts)))
	var messages []string
	for _, text := range texts[:min(count, len(texts))] {
		messages = append(messages, C.GoString(text))
		C.free(unsafe.Pointer(text))
	}
	if count > len(texts) {
		messages = append(messages, fmt.Sprintf("and %d more", count-len(texts)))
	}
	return messages
}

// Free frees the log and any messages left in it.
func (l *MessageLog) Free() {
	l.Take()
	C.free(l.log)
}
