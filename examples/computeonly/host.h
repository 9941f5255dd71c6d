// A small Vulkan program that knows nothing of Throng. It stands for your engine.
#include <vulkan/vulkan.h>

enum { WIDTH = 960, HEIGHT = 540, FRAMES_IN_FLIGHT = 2 };
enum { COLOR_FORMAT = VK_FORMAT_R8G8B8A8_SRGB };

typedef struct { VkImage image; VkImageView view; VkDeviceMemory memory; } Image;
typedef struct { VkBuffer buffer; VkDeviceMemory memory; void *bytes; } Buffer;

typedef struct {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    uint32_t family;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands[FRAMES_IN_FLIGHT];
    VkFence fences[FRAMES_IN_FLIGHT];

    Image color, depth;
    Buffer picture;
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool set_pool;
    VkDescriptorSet sets[FRAMES_IN_FLIGHT];
    Buffer colors, indices;
    uint32_t index_count;
} Host;

// Any Vulkan error, and any message from the validation layer, ends the program.
Host *open_host(uint32_t api_version, VkQueueFlags queue_flags, int validate);
void close_host(Host *h);

// begin_frame waits for the slot's last frame, and end_frame submits.
VkCommandBuffer begin_frame(Host *h, int slot);
void end_frame(Host *h, int slot);
// begin_pass clears depth to 0. end_pass copies the colours to the picture, which wait_picture returns.
void begin_pass(Host *h, VkCommandBuffer cmd, float red, float green, float blue);
void end_pass(Host *h, VkCommandBuffer cmd);
void *wait_picture(Host *h);

// The push constants of toon.vert.
typedef struct { float view_projection[16]; uint32_t first, vertex_count, stride; } Batch;

void make_pipeline(Host *h, const void *vertex, size_t vertex_size, const void *fragment, size_t fragment_size);
void load_mesh(Host *h, const float *colors, size_t vertex_count, const uint32_t *indices, size_t index_count);
// bind_mesh points the slot's descriptor set at a buffer of skinned vertices, once a frame.
void bind_mesh(Host *h, VkCommandBuffer cmd, int slot, uint64_t skinned);
void draw_batch(Host *h, VkCommandBuffer cmd, Batch batch, uint32_t characters);
