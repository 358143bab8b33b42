import * as z from "zod";
import { ROLES, type Route, route } from "../../core/http/route.ts";
import { progressOf } from "../reports/index.ts";

const staffAnswer = z.object({
  id: z.string(),
  roles: z.array(z.enum(ROLES)),
  operator: z.string(),
  timeZone: z.string().meta({ description: "That of the books" }),
});
export type StaffAnswer = z.infer<typeof staffAnswer>;

export const meRoutes: readonly Route[] = [
  route({
    method: "GET",
    path: "/v1/admin/me",
    summary: "Who the token says is calling, and with which roles",
    topic: "Sessions and money",
    names: { answer: "StaffMember" },
    glossary: () => ({ names: { StaffMemberRole: "Role" } }),
    access: ROLES,
    answer: staffAnswer,
    async handle({ caller: { id, roles } }, runtime) {
      return { id, roles, operator: runtime.config.operator, timeZone: (await progressOf(runtime)).timeZone };
    },
  }),
];
