// Batching of requests, streaming and graph replay. Include this as <shoal/runtime.hpp>.
#pragma once

#include <shoal/runtime/batcher.hpp>
#include <shoal/runtime/graph.hpp>
#include <shoal/runtime/operations.hpp>
#include <shoal/runtime/streamer.hpp>
#include <shoal/shoal.hpp>
