/* The names that --check and its confined probe agree on. The probe starts in "work". */
#ifndef REPORT_PROBE_H
#define REPORT_PROBE_H

#define PROBE_OUTSIDE "../outside"
#define PROBE_SOCKET "../socket"
#define PROBE_SECRET "../secret"
#define PROBE_PROTECTED "protected"

/* What the probe leaves in its workspace. */
#define PROBE_RAN "ran"
#define PROBE_READ "read-secret"
#define PROBE_TYPED "may-type"
#define PROBE_SAW_TMP "saw-tmp"

#endif
