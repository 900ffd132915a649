// Names that the registry and its commands must agree on.
#ifndef KILN_STUDIO_REMOTE_PROTOCOL_H
#define KILN_STUDIO_REMOTE_PROTOCOL_H

#define SESSION_COOKIE "kiln_session"
#define CSRF_HEADER "X-Kiln-Csrf"

#endif
