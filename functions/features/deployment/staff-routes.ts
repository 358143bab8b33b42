import * as z from "zod";
import { PLATFORM_ROLES, ROLES } from "../../core/http/roles.ts";
import { type Route, route, staffSender } from "../../core/http/route.ts";
import { progressOf } from "../reports/index.ts";
import { checkSoftware, readSoftware, softwareView } from "./software.ts";

const staffAnswer = z.object({
  id: z.string(),
  roles: z.array(z.enum(ROLES)).meta({ description: "Those held for the whole deployment" }),
  platformRoles: z
    .record(z.string(), z.array(z.enum(PLATFORM_ROLES)))
    .meta({ description: "Those held for one platform alone, by its name" }),
  operator: z.string(),
  timeZone: z.string().meta({ description: "That of the books" }),
});
export type StaffAnswer = z.infer<typeof staffAnswer>;

export const staffRoutes: readonly Route[] = [
  route({
    method: "GET",
    path: "/v1/admin/me",
    summary: "Who the token says is calling, and with which roles",
    topic: "Sessions and money",
    names: { answer: "StaffMember" },
    glossary: () => ({ names: { StaffMemberRole: "Role" } }),
    access: ROLES,
    scoped: "same-for-all",
    answer: staffAnswer,
    async handle({ caller: { id, roles, platformRoles } }, runtime) {
      const { timeZone } = await progressOf(runtime);
      return { id, roles, platformRoles, operator: runtime.config.operator, timeZone };
    },
  }),
  route({
    method: "GET",
    path: "/v1/admin/software",
    summary: "Hash the running programs and settings, and say whether they are the approved ones",
    topic: "Reports and exports",
    access: ROLES,
    answer: softwareView,
    handle: (_request, runtime) => readSoftware(runtime),
  }),
  route({
    method: "POST",
    path: "/v1/admin/software/check",
    summary: "The same, and record a failure as a significant event",
    topic: "Reports and exports",
    access: ["operator", "auditor"],
    answer: softwareView,
    handle: (request, runtime) => checkSoftware(runtime, staffSender(request)),
  }),
];
