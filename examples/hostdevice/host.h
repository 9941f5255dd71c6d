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

void make_pipeline(Host *h, const void *vertex, size_t vertex_size, const void *fragment, size_t fragment_size);
void draw_pillars(Host *h, VkCommandBuffer cmd, const float *view_projection);
