from django.urls import path

from strikerank.web import access, pages

urlpatterns = [
    path("", pages.table_page),
    path("log", pages.log_page),
    path("do/<slug:name>", pages.do),
    path("draft", pages.draft),
    path("gm/<str:secret>", access.enter),
    path("alive", access.alive),
]
