//go:build draco && cgo

#ifndef THRONG_DRACO_SHIM_H
#define THRONG_DRACO_SHIM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
	THRONG_DRACO_CRASHED, // zero, so that it stands unless the decoder says otherwise
	THRONG_DRACO_DONE,
	THRONG_DRACO_REFUSED,
	THRONG_DRACO_OVER_LIMIT,
	THRONG_DRACO_OVER_BUDGET,
};

enum { THRONG_DRACO_MAX_ATTRIBUTES = 256 };

typedef struct {
	uint64_t limit;        // bytes of indices and values
	uint64_t memory;       // bytes that libdraco may allocate
	uint64_t microseconds; // of processor time
} throng_draco_job;

// In memory the indices follow this, and then each attribute's floats.
typedef struct {
	uint32_t status, vertices, faces, attribute_count;
	struct {
		uint32_t id, components;
	} attributes[THRONG_DRACO_MAX_ATTRIBUTES];
	char message[128];
} throng_draco_result;

// Runs throng_draco_fill apart from this process. Returns null, with errno set, if it cannot start.
throng_draco_result *throng_draco_decode(const char *data, size_t size, throng_draco_job job);
void throng_draco_free(throng_draco_result *result, throng_draco_job job);

// Decodes into a zeroed result that has limit bytes of room after it.
void throng_draco_fill(const char *data, size_t size, uint64_t limit, throng_draco_result *result);

#ifdef __cplusplus
}
#endif

#endif
