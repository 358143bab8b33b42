import { ROLES, type Route, route, staffSender, underTopic } from "../../core/http/route.ts";
import { checkSoftware, readSoftware, softwareView } from "./software.ts";

export const softwareRoutes: readonly Route[] = underTopic("Reports and exports", [
  route({
    method: "GET",
    path: "/v1/admin/software",
    summary: "Hash the running programs and settings, and say whether they are the approved ones",
    access: ROLES,
    answer: softwareView,
    handle: (_request, runtime) => readSoftware(runtime),
  }),
  route({
    method: "POST",
    path: "/v1/admin/software/check",
    summary: "The same, and record a failure as a significant event",
    access: ["operator", "auditor"],
    answer: softwareView,
    handle: (request, runtime) => checkSoftware(runtime, staffSender(request)),
  }),
]);
