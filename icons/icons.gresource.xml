<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/adit/Adit/icons/scalable/apps">
    <file>org.adit.Adit.svg</file>
  </gresource>
  <gresource prefix="/org/adit/Adit/icons/scalable/actions">
    <file alias="adit-associate-symbolic.svg">symbolic/adit-associate-symbolic.svg</file>
    <file alias="adit-classify-symbolic.svg">symbolic/adit-classify-symbolic.svg</file>
    <file alias="adit-cluster-symbolic.svg">symbolic/adit-cluster-symbolic.svg</file>
    <file alias="adit-lasso-symbolic.svg">symbolic/adit-lasso-symbolic.svg</file>
    <file alias="adit-pan-symbolic.svg">symbolic/adit-pan-symbolic.svg</file>
    <file alias="adit-rectangle-symbolic.svg">symbolic/adit-rectangle-symbolic.svg</file>
    <file alias="adit-overlays-symbolic.svg">symbolic/adit-overlays-symbolic.svg</file>
    <file alias="adit-options-symbolic.svg">symbolic/adit-options-symbolic.svg</file>
    <file alias="adit-preprocess-symbolic.svg">symbolic/adit-preprocess-symbolic.svg</file>
    <file alias="adit-share-symbolic.svg">symbolic/adit-share-symbolic.svg</file>
    <file alias="adit-visualize-symbolic.svg">symbolic/adit-visualize-symbolic.svg</file>
  </gresource>
</gresources>
