/* Windows answers IPV6_V6ONLY for an IPv4 socket, and WebRTC's quinn-udp asks. Wine passes on Linux's refusal. */
#include <errno.h>
#include <netinet/in.h>
#include <sys/syscall.h>
#include <unistd.h>

int getsockopt(int socket, int level, int name, void *value, socklen_t *length) {
    int outcome = syscall(SYS_getsockopt, socket, level, name, value, length);
    if (outcome == 0 || errno != EOPNOTSUPP || level != IPPROTO_IPV6 || name != IPV6_V6ONLY) return outcome;
    *(int *)value = 1;
    return 0;
}
