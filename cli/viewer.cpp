#include "cli/viewer.hpp"

#include <fmt/core.h>
#include <httplib.h>
#include <page.hpp>

#include <mutex>

#include "cli/trace_json.hpp"
#include "cli/whole_number.hpp"

namespace assay {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* loopback = "127.0.0.1";

int whole_number(const Request& request, const char* key) {
  const std::optional<int> number = parse_whole<int>(request.get_param_value(key));
  if (!number) throw std::invalid_argument(fmt::format("{} must be a whole number", key));
  return *number;
}

void reply(Response& response, const Ordered& json) {
  response.set_content(json.dump(-1, ' ', false, Ordered::error_handler_t::replace),
                       "application/json");
}

Ordered overview_reply(const Debugger::Overview& overview, const std::string& title) {
  Ordered targets;
  for (const Debugger::Target& target : overview.targets) {
    targets.push_back({{"name", target.name},
                       {"format", target.format},
                       {"on_screen", target.on_screen},
                       {"channels", target.channels}});
  }
  return {{"title", title},
          {"size", overview.size},
          {"first_frame", overview.first_frame},
          {"frame_count", overview.frame_count},
          {"frame", overview.frame},
          {"targets", targets}};
}

class Viewer {
 public:
  Viewer(const std::filesystem::path& input, const Options& options) : debugger_(input, options) {
    server_.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-store"}});
    server_.set_tcp_nodelay(true);
    server_.set_payload_max_length(0);
    // The library's default would let two viewers share a port.
    server_.set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    server_.set_pre_routing_handler(refuse_other_sites);

    add_file("/", page::index_html, "text/html; charset=utf-8");
    add_file("/viewer.css", page::viewer_css, "text/css");
    add_file("/viewer.js", page::viewer_js, "text/javascript");
    add_file("/trace.css", page::trace_css, "text/css");
    add_file("/trace.js", page::trace_js, "text/javascript");
    add("/overview",
        [this, title = input.filename().string()](const Request& /*request*/, Response& response) {
          reply(response, overview_reply(debugger_.overview(), title));
        });
    add("/picture", [this](const Request& request, Response& response) {
      const Debugger::Picture picture =
          debugger_.picture(whole_number(request, "frame"), request.get_param_value("target"),
                            request.get_param_value("channel"));
      response.set_header("X-Legend", picture.legend);
      response.set_content(picture.png, "image/png");
    });
    add("/texels", [this](const Request& request, Response& response) {
      const auto number = [&](const char* key) { return whole_number(request, key); };
      reply(response,
            debugger_.texels(number("frame"), request.get_param_value("target"),
                             {number("x"), number("y"), number("width"), number("height")}));
    });
    add("/trace", [this](const Request& request, Response& response) {
      const PixelQuery query{{whole_number(request, "x"), whole_number(request, "y")}};
      reply(response, trace_for_page(debugger_.trace(whole_number(request, "frame"), query).front(),
                                     request.get_param_value("verbose") == "true"));
    });
  }

  void serve(int port, bool as_json) {
    const int bound = port == 0 ? server_.bind_to_any_port(loopback) : port;
    if (bound < 0 || (port != 0 && !server_.bind_to_port(loopback, port))) {
      throw std::runtime_error(fmt::format(
          "--port: cannot listen on {}:{}. It is in use, or not allowed", loopback, port));
    }
    const std::string url = fmt::format("http://{}:{}/", loopback, bound);
    fmt::print("{}\n", as_json ? Ordered{{"url", url}}.dump() : url);
    std::fflush(stdout);
    server_.listen_after_bind();
  }

 private:
  /// A page from elsewhere can reach loopback too: under a name of its own, or by a plain link.
  static httplib::Server::HandlerResponse refuse_other_sites(const Request& request,
                                                             Response& response) {
    const std::string host = request.get_header_value("Host");
    const std::string name = host.substr(0, host.find(':'));
    const bool foreign =
        request.path != "/" && request.get_header_value("Sec-Fetch-Site") == "cross-site";
    if ((name == loopback || name == "localhost") && !foreign) {
      return httplib::Server::HandlerResponse::Unhandled;
    }
    response.status = 403;
    response.set_content("the viewer answers only its own page, at 127.0.0.1 or localhost",
                         "text/plain");
    return httplib::Server::HandlerResponse::Handled;
  }

  void add_file(const std::string& path, std::string_view text, const char* type) {
    server_.Get(path, [=](const Request& /*request*/, Response& response) {
      response.set_content(text.data(), text.size(), type);
    });
  }

  void add(const std::string& path, const httplib::Server::Handler& handler) {
    server_.Get(path, [this, handler](const Request& request, Response& response) {
      const std::scoped_lock lock(mutex_);
      try {
        handler(request, response);
      } catch (const std::exception& error) {
        response.status = 400;
        response.set_content(error.what(), "text/plain; charset=utf-8");
      }
    });
  }

  Debugger debugger_;
  std::mutex mutex_;
  httplib::Server server_;
};

}  // namespace

void serve_viewer(const std::filesystem::path& input, const Options& options, int port,
                  bool as_json) {
  // Progress ends with the first picture, as the input stays open for as long as it is served.
  bool serving = false;
  Options starting = options;
  starting.progress = [&](const std::optional<Progress>& progress) {
    if (!serving) options.progress(progress);
  };
  Viewer viewer(input, starting);
  options.progress(std::nullopt);
  serving = true;
  viewer.serve(port, as_json);
}

}  // namespace assay
