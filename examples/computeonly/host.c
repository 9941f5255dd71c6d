#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define CHECK(call) do { VkResult r = (call); if (r < 0) { fprintf(stderr, "%s:%d: VkResult %d\n", __FILE__, __LINE__, r); exit(1); } } while (0)
#define FIND(h, name) ((PFN_##name)vkGetInstanceProcAddr(h->instance, #name))

static const VkRect2D whole = {.extent = {WIDTH, HEIGHT}};

static VKAPI_ATTR VkBool32 VKAPI_CALL fail(VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
                                           const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
    fprintf(stderr, "%s\n", data->pMessage);
    _Exit(1);
}

static int offers(const VkExtensionProperties *offered, uint32_t count, const char *name) {
    while (count--) if (strcmp(offered[count].extensionName, name) == 0) return 1;
    return 0;
}

static void make_instance(Host *h, uint32_t api_version, int validate) {
    VkInstanceCreateInfo info = {TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &(VkApplicationInfo){TYPE(APPLICATION_INFO), .apiVersion = api_version}};
    VkDebugUtilsMessengerCreateInfoEXT messages = {TYPE(DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT), .pfnUserCallback = fail,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT, .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT};
    VkValidationFeaturesEXT checks = {TYPE(VALIDATION_FEATURES_EXT), .pNext = &messages, .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &(VkValidationFeatureEnableEXT){VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
    const char *layer = "VK_LAYER_KHRONOS_validation", *extensions[3];
    info.ppEnabledExtensionNames = extensions;
    if (validate) {
        info.pNext = &checks;
        info.enabledLayerCount = 1, info.ppEnabledLayerNames = &layer;
        extensions[info.enabledExtensionCount++] = "VK_EXT_debug_utils";
        extensions[info.enabledExtensionCount++] = "VK_EXT_validation_features";
    }
    VkExtensionProperties offered[128];
    uint32_t count = 128;
    CHECK(vkEnumerateInstanceExtensionProperties(NULL, &count, offered));
    if (offers(offered, count, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) { // or the loader hides MoltenVK
        extensions[info.enabledExtensionCount++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }
    CHECK(vkCreateInstance(&info, NULL, &h->instance));
    if (validate) CHECK(FIND(h, vkCreateDebugUtilsMessengerEXT)(h->instance, &messages, NULL, &h->messenger));
}

static void make_device(Host *h, VkQueueFlags flags) {
    uint32_t count = 1;
    CHECK(vkEnumeratePhysicalDevices(h->instance, &count, &h->physical));
    if (count == 0) CHECK(VK_ERROR_INCOMPATIBLE_DRIVER);
    VkQueueFamilyProperties families[16];
    count = 16;
    vkGetPhysicalDeviceQueueFamilyProperties(h->physical, &count, families);
    while (h->family + 1 < count && (families[h->family].queueFlags & flags) != flags) h->family++;

    VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueFamilyIndex = h->family, .queueCount = 1, .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {TYPE(DEVICE_CREATE_INFO), .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
    const char *subset = "VK_KHR_portability_subset"; // a device that has it must be asked for it
    VkExtensionProperties offered[512];
    count = 512;
    CHECK(vkEnumerateDeviceExtensionProperties(h->physical, NULL, &count, offered));
    info.enabledExtensionCount = offers(offered, count, subset), info.ppEnabledExtensionNames = &subset;
    CHECK(vkCreateDevice(h->physical, &info, NULL, &h->device));
    vkGetDeviceQueue(h->device, h->family, 0, &h->queue);

    VkCommandPoolCreateInfo pool = {TYPE(COMMAND_POOL_CREATE_INFO), .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, .queueFamilyIndex = h->family};
    CHECK(vkCreateCommandPool(h->device, &pool, NULL, &h->pool));
    VkCommandBufferAllocateInfo commands = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO), .commandPool = h->pool, .commandBufferCount = FRAMES_IN_FLIGHT};
    CHECK(vkAllocateCommandBuffers(h->device, &commands, h->commands));
    VkFenceCreateInfo fence = {TYPE(FENCE_CREATE_INFO), .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) CHECK(vkCreateFence(h->device, &fence, NULL, &h->fences[i]));
}

static VkDeviceMemory allocate(Host *h, VkMemoryRequirements need, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties offer;
    vkGetPhysicalDeviceMemoryProperties(h->physical, &offer);
    uint32_t type = 0; // Vulkan promises one that fits
    while (!(need.memoryTypeBits >> type & 1) || (offer.memoryTypes[type].propertyFlags & flags) != flags) type++;
    VkMemoryAllocateInfo info = {TYPE(MEMORY_ALLOCATE_INFO), .allocationSize = need.size, .memoryTypeIndex = type};
    VkDeviceMemory memory;
    CHECK(vkAllocateMemory(h->device, &info, NULL, &memory));
    return memory;
}

static Buffer make_buffer(Host *h, size_t size, VkBufferUsageFlags usage) {
    Buffer b;
    VkBufferCreateInfo info = {TYPE(BUFFER_CREATE_INFO), .size = size, .usage = usage};
    CHECK(vkCreateBuffer(h->device, &info, NULL, &b.buffer));
    VkMemoryRequirements need;
    vkGetBufferMemoryRequirements(h->device, b.buffer, &need);
    b.memory = allocate(h, need, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    CHECK(vkBindBufferMemory(h->device, b.buffer, b.memory, 0));
    CHECK(vkMapMemory(h->device, b.memory, 0, size, 0, &b.bytes));
    return b;
}

static void free_buffer(Host *h, Buffer b) {
    vkDestroyBuffer(h->device, b.buffer, NULL);
    vkFreeMemory(h->device, b.memory, NULL);
}

static Image make_image(Host *h, int format, VkImageUsageFlags usage, VkImageAspectFlags aspect) {
    Image i;
    VkImageCreateInfo info = {TYPE(IMAGE_CREATE_INFO), .imageType = VK_IMAGE_TYPE_2D, .format = format,
        .extent = {WIDTH, HEIGHT, 1}, .mipLevels = 1, .arrayLayers = 1, .samples = 1, .usage = usage};
    CHECK(vkCreateImage(h->device, &info, NULL, &i.image));
    VkMemoryRequirements need;
    vkGetImageMemoryRequirements(h->device, i.image, &need);
    i.memory = allocate(h, need, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    CHECK(vkBindImageMemory(h->device, i.image, i.memory, 0));
    VkImageViewCreateInfo view = {TYPE(IMAGE_VIEW_CREATE_INFO), .image = i.image, .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format, .subresourceRange = {aspect, 0, 1, 0, 1}};
    CHECK(vkCreateImageView(h->device, &view, NULL, &i.view));
    return i;
}

static void free_image(Host *h, Image i) {
    vkDestroyImageView(h->device, i.view, NULL);
    vkDestroyImage(h->device, i.image, NULL);
    vkFreeMemory(h->device, i.memory, NULL);
}

static void make_pass(Host *h) {
    VkFormatProperties floats; // Vulkan promises one of the two
    vkGetPhysicalDeviceFormatProperties(h->physical, VK_FORMAT_D32_SFLOAT, &floats);
    VkFormat depth = floats.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_X8_D24_UNORM_PACK32;
    h->color = make_image(h, COLOR_FORMAT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT, VK_IMAGE_ASPECT_COLOR_BIT);
    h->depth = make_image(h, depth, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_IMAGE_ASPECT_DEPTH_BIT);
    h->picture = make_buffer(h, 4 * WIDTH * HEIGHT, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    VkAttachmentDescription attachments[] = {
        {.format = (VkFormat)COLOR_FORMAT, .samples = 1, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR, .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL},
        {.format = depth, .samples = 1, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR, .finalLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL},
    };
    VkSubpassDescription subpass = {.colorAttachmentCount = 1,
        .pColorAttachments = &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
        .pDepthStencilAttachment = &(VkAttachmentReference){1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL}};
    // The pass waits for the last frame's pass and copy, and this frame's copy waits for it.
    VkPipelineStageFlags copy = VK_PIPELINE_STAGE_TRANSFER_BIT, output = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT |
        VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;
    VkAccessFlags writes = VK_ACCESS_MEMORY_WRITE_BIT, all = writes | VK_ACCESS_MEMORY_READ_BIT;
    VkSubpassDependency waits[] = {{VK_SUBPASS_EXTERNAL, 0, output | copy, output, writes, all}, {0, VK_SUBPASS_EXTERNAL, output, copy, writes, all}};
    VkRenderPassCreateInfo pass = {TYPE(RENDER_PASS_CREATE_INFO), .attachmentCount = 2, .pAttachments = attachments,
        .subpassCount = 1, .pSubpasses = &subpass, .dependencyCount = 2, .pDependencies = waits};
    CHECK(vkCreateRenderPass(h->device, &pass, NULL, &h->pass));
    VkFramebufferCreateInfo framebuffer = {TYPE(FRAMEBUFFER_CREATE_INFO), .renderPass = h->pass, .attachmentCount = 2,
        .pAttachments = (VkImageView[]){h->color.view, h->depth.view}, .width = WIDTH, .height = HEIGHT, .layers = 1};
    CHECK(vkCreateFramebuffer(h->device, &framebuffer, NULL, &h->framebuffer));
}

Host *open_host(uint32_t api_version, VkQueueFlags queue_flags, int validate) {
    Host *h = calloc(1, sizeof *h);
    make_instance(h, api_version, validate);
    make_device(h, queue_flags);
    make_pass(h);
    return h;
}

VkCommandBuffer begin_frame(Host *h, int slot) {
    CHECK(vkWaitForFences(h->device, 1, &h->fences[slot], VK_TRUE, UINT64_MAX));
    CHECK(vkResetFences(h->device, 1, &h->fences[slot]));
    CHECK(vkBeginCommandBuffer(h->commands[slot], &(VkCommandBufferBeginInfo){TYPE(COMMAND_BUFFER_BEGIN_INFO)}));
    return h->commands[slot];
}

void end_frame(Host *h, int slot) {
    CHECK(vkEndCommandBuffer(h->commands[slot]));
    VkSubmitInfo submit = {TYPE(SUBMIT_INFO), .commandBufferCount = 1, .pCommandBuffers = &h->commands[slot]};
    CHECK(vkQueueSubmit(h->queue, 1, &submit, h->fences[slot]));
}

void begin_pass(Host *h, VkCommandBuffer cmd, float red, float green, float blue) {
    VkClearValue clears[] = {{.color = {{red, green, blue, 1}}}, {.depthStencil = {0}}};
    VkRenderPassBeginInfo info = {TYPE(RENDER_PASS_BEGIN_INFO), .renderPass = h->pass, .framebuffer = h->framebuffer,
        .renderArea = whole, .clearValueCount = 2, .pClearValues = clears};
    vkCmdBeginRenderPass(cmd, &info, VK_SUBPASS_CONTENTS_INLINE);
}

void end_pass(Host *h, VkCommandBuffer cmd) {
    vkCmdEndRenderPass(cmd);
    VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {WIDTH, HEIGHT, 1}};
    vkCmdCopyImageToBuffer(cmd, h->color.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, h->picture.buffer, 1, &region);
    VkMemoryBarrier copied = {TYPE(MEMORY_BARRIER), .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT, .dstAccessMask = VK_ACCESS_HOST_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
    vkCmdPipelineBarrier(cmd, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1, &copied, 0, NULL, 0, NULL);
}

void *wait_picture(Host *h) {
    CHECK(vkQueueWaitIdle(h->queue));
    return h->picture.bytes;
}

static VkPipelineShaderStageCreateInfo make_stage(Host *h, VkShaderStageFlagBits kind, const void *code, size_t size) {
    VkPipelineShaderStageCreateInfo stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = kind, .pName = "main"};
    uint32_t *words = memcpy(malloc(size), code, size); // embedded bytes may not be aligned
    VkShaderModuleCreateInfo info = {TYPE(SHADER_MODULE_CREATE_INFO), .codeSize = size, .pCode = words};
    CHECK(vkCreateShaderModule(h->device, &info, NULL, &stage.module));
    free(words);
    return stage;
}

static void make_sets(Host *h) {
    VkDescriptorSetLayoutCreateInfo layout = {TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
        .bindingCount = 1, .pBindings = &(VkDescriptorSetLayoutBinding){0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_VERTEX_BIT}};
    CHECK(vkCreateDescriptorSetLayout(h->device, &layout, NULL, &h->set_layout));
    VkDescriptorPoolCreateInfo pool = {TYPE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = FRAMES_IN_FLIGHT,
        .poolSizeCount = 1, .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, FRAMES_IN_FLIGHT}};
    CHECK(vkCreateDescriptorPool(h->device, &pool, NULL, &h->set_pool));
    VkDescriptorSetAllocateInfo set = {TYPE(DESCRIPTOR_SET_ALLOCATE_INFO), .descriptorPool = h->set_pool, .descriptorSetCount = 1, .pSetLayouts = &h->set_layout};
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) CHECK(vkAllocateDescriptorSets(h->device, &set, &h->sets[i]));
}

void make_pipeline(Host *h, const void *vertex, size_t vertex_size, const void *fragment, size_t fragment_size) {
    make_sets(h);
    VkPipelineVertexInputStateCreateInfo input = {TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO),
        .vertexBindingDescriptionCount = 1, .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){.stride = 16},
        .vertexAttributeDescriptionCount = 1, .pVertexAttributeDescriptions = &(VkVertexInputAttributeDescription){.format = VK_FORMAT_R32G32B32A32_SFLOAT}};
    VkPipelineLayoutCreateInfo layout = {TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 1, .pSetLayouts = &h->set_layout,
        .pushConstantRangeCount = 1, .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(Batch)}};
    CHECK(vkCreatePipelineLayout(h->device, &layout, NULL, &h->layout));
    VkPipelineShaderStageCreateInfo stages[] = {
        make_stage(h, VK_SHADER_STAGE_VERTEX_BIT, vertex, vertex_size), make_stage(h, VK_SHADER_STAGE_FRAGMENT_BIT, fragment, fragment_size)};
    VkGraphicsPipelineCreateInfo info = {TYPE(GRAPHICS_PIPELINE_CREATE_INFO), .stageCount = 2, .pStages = stages, .layout = h->layout, .renderPass = h->pass,
        .pVertexInputState = &input,
        .pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO), .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState = &(VkPipelineViewportStateCreateInfo){TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
            .viewportCount = 1, .pViewports = &(VkViewport){0, 0, WIDTH, HEIGHT, 0, 1}, .scissorCount = 1, .pScissors = &whole},
        .pRasterizationState = &(VkPipelineRasterizationStateCreateInfo){TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO), .lineWidth = 1},
        .pMultisampleState = &(VkPipelineMultisampleStateCreateInfo){TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO), .rasterizationSamples = 1},
        .pDepthStencilState = &(VkPipelineDepthStencilStateCreateInfo){TYPE(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO),
            .depthTestEnable = VK_TRUE, .depthWriteEnable = VK_TRUE, .depthCompareOp = VK_COMPARE_OP_GREATER},
        .pColorBlendState = &(VkPipelineColorBlendStateCreateInfo){TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO),
            .attachmentCount = 1, .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 15}}};
    CHECK(vkCreateGraphicsPipelines(h->device, VK_NULL_HANDLE, 1, &info, NULL, &h->pipeline));
    for (int i = 0; i < 2; i++) vkDestroyShaderModule(h->device, stages[i].module, NULL);
}

void load_mesh(Host *h, const float *colors, size_t vertex_count, const uint32_t *indices, size_t index_count) {
    h->colors = make_buffer(h, 16 * vertex_count, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    h->indices = make_buffer(h, 4 * index_count, VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    memcpy(h->colors.bytes, colors, 16 * vertex_count);
    memcpy(h->indices.bytes, indices, 4 * index_count);
    h->index_count = index_count;
}

void bind_mesh(Host *h, VkCommandBuffer cmd, int slot, uint64_t skinned) {
    VkWriteDescriptorSet write = {TYPE(WRITE_DESCRIPTOR_SET), .dstSet = h->sets[slot], .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .pBufferInfo = &(VkDescriptorBufferInfo){(VkBuffer)skinned, 0, VK_WHOLE_SIZE}};
    vkUpdateDescriptorSets(h->device, 1, &write, 0, NULL);
    vkCmdBindPipeline(cmd, VK_PIPELINE_BIND_POINT_GRAPHICS, h->pipeline);
    vkCmdBindDescriptorSets(cmd, VK_PIPELINE_BIND_POINT_GRAPHICS, h->layout, 0, 1, &h->sets[slot], 0, NULL);
    vkCmdBindVertexBuffers(cmd, 0, 1, &h->colors.buffer, &(VkDeviceSize){0});
    vkCmdBindIndexBuffer(cmd, h->indices.buffer, 0, VK_INDEX_TYPE_UINT32);
}

void draw_batch(Host *h, VkCommandBuffer cmd, Batch batch, uint32_t characters) {
    vkCmdPushConstants(cmd, h->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof batch, &batch);
    vkCmdDrawIndexed(cmd, h->index_count, characters, 0, 0, 0);
}

void close_host(Host *h) {
    free_buffer(h, h->colors);
    free_buffer(h, h->indices);
    vkDestroyDescriptorPool(h->device, h->set_pool, NULL);
    vkDestroyDescriptorSetLayout(h->device, h->set_layout, NULL);
    vkDestroyPipeline(h->device, h->pipeline, NULL);
    vkDestroyPipelineLayout(h->device, h->layout, NULL);
    vkDestroyFramebuffer(h->device, h->framebuffer, NULL);
    vkDestroyRenderPass(h->device, h->pass, NULL);
    free_image(h, h->color);
    free_image(h, h->depth);
    free_buffer(h, h->picture);
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) vkDestroyFence(h->device, h->fences[i], NULL);
    vkDestroyCommandPool(h->device, h->pool, NULL);
    vkDestroyDevice(h->device, NULL);
    if (h->messenger) FIND(h, vkDestroyDebugUtilsMessengerEXT)(h->instance, h->messenger, NULL);
    vkDestroyInstance(h->instance, NULL);
    free(h);
}
