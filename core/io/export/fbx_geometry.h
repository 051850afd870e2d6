#pragma once

#include "core/io/export/assimp_writer.h"
#include "core/io/export/export_job.h"
#include "core/io/export/export_plan.h"
#include "core/io/export/fbx_file.h"

namespace meristem {

/// Fills a Geometry record with all of an object's surfaces, advancing the job by two steps for each face.
///
/// Assimp's writer uses one thread, cannot be interrupted, and makes an object of each material. So it is
/// given slices of the mesh, in parallel, and the arrays that it writes are joined and deflated here.
Result<> fillFbxGeometry(FbxRecord& geometry, const ExportPlan& plan, const ExportObject& object,
                         const AssimpWriter& writer, ExportJob& job);

} // namespace meristem
