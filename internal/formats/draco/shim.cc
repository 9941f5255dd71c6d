//go:build draco && cgo

// Calls libdraco and flattens what it decodes.

#include "shim.h"

#include <cstring>
#include <new>
#include <stdexcept>

#include <draco/compression/decode.h>

namespace {

void require(const draco::Status &status) {
	if (!status.ok()) throw std::runtime_error(status.error_msg());
}

// Draco's own ConvertValue would normalise integers.
template <typename T> void copy_as(const draco::PointAttribute &attribute, uint32_t points, float *out) {
	const size_t components = attribute.num_components();
	for (draco::PointIndex point(0); point < points; ++point) {
		const draco::AttributeValueIndex index = attribute.mapped_index(point);
		if (index.value() >= attribute.size()) throw std::runtime_error("A vertex has no value.");
		const uint8_t *source = attribute.GetAddress(index);
		for (size_t c = 0; c < components; c++) {
			T value;
			std::memcpy(&value, source + c * sizeof value, sizeof value);
			*out++ = static_cast<float>(value);
		}
	}
}

void copy_values(const draco::PointAttribute &attribute, uint32_t points, float *out) {
	switch (attribute.data_type()) {
	case draco::DT_INT8: return copy_as<int8_t>(attribute, points, out);
	case draco::DT_UINT8: return copy_as<uint8_t>(attribute, points, out);
	case draco::DT_INT16: return copy_as<int16_t>(attribute, points, out);
	case draco::DT_UINT16: return copy_as<uint16_t>(attribute, points, out);
	case draco::DT_INT32: return copy_as<int32_t>(attribute, points, out);
	case draco::DT_UINT32: return copy_as<uint32_t>(attribute, points, out);
	case draco::DT_FLOAT32: return copy_as<float>(attribute, points, out);
	default: throw std::runtime_error("An attribute has a type that glTF lacks.");
	}
}

// A point cloud leaves the mesh without faces.
void read_geometry(const char *data, size_t size, draco::Mesh *mesh) {
	draco::DecoderBuffer buffer;
	buffer.Init(data, size);
	const auto kind = draco::Decoder::GetEncodedGeometryType(&buffer);
	require(kind.status());
	draco::Decoder decoder;
	if (kind.value() == draco::TRIANGULAR_MESH) {
		require(decoder.DecodeBufferToGeometry(&buffer, mesh));
	} else {
		require(decoder.DecodeBufferToGeometry(&buffer, static_cast<draco::PointCloud *>(mesh)));
	}
}

uint32_t flatten(const draco::Mesh &mesh, uint64_t limit, throng_draco_result *result) {
	if (mesh.num_attributes() > THRONG_DRACO_MAX_ATTRIBUTES) throw std::runtime_error("Too many attributes.");
	result->vertices = mesh.num_points();
	result->faces = mesh.num_faces();
	result->attribute_count = mesh.num_attributes();

	uint64_t words = uint64_t{3} * result->faces;
	for (int i = 0; i < mesh.num_attributes(); i++) {
		result->attributes[i].id = mesh.attribute(i)->unique_id();
		result->attributes[i].components = mesh.attribute(i)->num_components();
		words += uint64_t{result->vertices} * result->attributes[i].components;
	}
	if (words > limit / sizeof(float)) return THRONG_DRACO_OVER_LIMIT;

	auto *indices = reinterpret_cast<uint32_t *>(result + 1);
	for (draco::FaceIndex face(0); face < result->faces; ++face) {
		for (const draco::PointIndex &corner : mesh.face(face)) *indices++ = corner.value();
	}
	auto *values = reinterpret_cast<float *>(indices);
	for (int i = 0; i < mesh.num_attributes(); i++) {
		copy_values(*mesh.attribute(i), result->vertices, values);
		values += size_t{result->vertices} * result->attributes[i].components;
	}
	return THRONG_DRACO_DONE;
}

} // namespace

void throng_draco_fill(const char *data, size_t size, uint64_t limit, throng_draco_result *result) {
	try {
		draco::Mesh mesh;
		read_geometry(data, size, &mesh);
		result->status = flatten(mesh, limit, result);
	} catch (const std::bad_alloc &) {
		result->status = THRONG_DRACO_OVER_BUDGET;
	} catch (const std::exception &error) {
		std::strncpy(result->message, error.what(), sizeof result->message - 1);
		result->status = THRONG_DRACO_REFUSED;
	}
}
